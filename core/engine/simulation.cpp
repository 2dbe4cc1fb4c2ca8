#include "core/engine/simulation.h"

#include <cmath>

namespace bouncelab {

void Simulation::positions(std::span<Point> out) const {
    for (std::size_t body = 0; body < out.size(); ++body) {
        const State state = sample(body).state;
        out[body] = {state[0], state[1]};
    }
}

Point Simulation::offset(std::size_t a, std::size_t b) const {
    const State from = sample(a).state;
    const State to = sample(b).state;
    return {to[0] - from[0], to[1] - from[1]};
}

double Simulation::meanSpacing() const {
    double sum = 0;
    for (std::size_t body = 1; body < bodyCount(); ++body) {
        const Point step = offset(body - 1, body);
        sum += std::hypot(step.x, step.y);
    }
    return bodyCount() > 1 ? sum / static_cast<double>(bodyCount() - 1) : 0;
}

void runTo(Simulation& simulation, double t, std::vector<Event>* events) {
    constexpr Budget slice = Budget{1} << 24U;
    while (!simulation.advanceTo(t, slice, events)) {
    }
}

} // namespace bouncelab
