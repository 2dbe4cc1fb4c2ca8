#include "core/systems/bowl/bowl_instruments.h"

#include "core/engine/with_numbers.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::bowl {

std::optional<Parameters> restartedFrom(const Parameters& parameters, const State& state) {
    const Setup setup(parameters);
    Point at{std::clamp(state[0], -setup.radius, setup.radius), std::clamp(state[1], 0.0, setup.ceiling)};
    if (!setup.holds(at)) {
        // Move along whichever axis is nearer to the normal.
        const Point up{at.x, setup.surfaceAt(at.x)};
        const Point in{std::copysign(setup.halfWidthAt(at.y), at.x), at.y};
        at = up.y - at.y <= std::abs(in.x - at.x) ? up : in;
    }
    if (!(std::hypot((at.x - state[0]) / setup.radius, (at.y - state[1]) / setup.depth) <= 1e-9)) {
        return std::nullopt;
    }
    std::optional<Parameters> result = withNumbers(parameters, {{keys::bowl::x, at.x},
                                                                {keys::bowl::height, at.y},
                                                                {keys::bowl::vx, state[2]},
                                                                {keys::bowl::vy, state[3]}});
    if (result && !problemsOf(Setup(*result)).empty()) {
        result->set(keys::bowl::balls, 1.0);
    }
    return result && problemsOf(Setup(*result)).empty() ? result : std::nullopt;
}

} // namespace bouncelab::bowl
