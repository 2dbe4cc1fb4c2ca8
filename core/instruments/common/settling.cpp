#include "core/instruments/common/settling.h"

#include <cmath>
#include <deque>
#include <numbers>

namespace bouncelab {

double lookingTime(const Model& model, const Parameters& parameters) {
    const double period = model.abilities.drivePeriod(parameters);
    return period > 0 ? period : model.timeScale(parameters) / std::numbers::phi;
}

Settling settle(Simulation& simulation, const Model& model, const Parameters& parameters, std::size_t looks,
                double tolerance, const std::stop_token& stop,
                const std::function<bool(const State&)>& isEnough) {
    const double step = lookingTime(model, parameters);
    const std::size_t longest = model.abilities.drivePeriod(parameters) > 0 ? Settling::longestPeriod : 1;
    Effort effort(stop, static_cast<double>(looks));
    std::array<State, 3> telling{simulation.sample(0).state}; // the first two, and the latest
    std::deque<State> earlier{telling.front()};               // the latest first
    for (std::size_t look = 1; look <= looks; ++look) {
        if (const Ending ending = effort.advance(simulation, static_cast<double>(look) * step);
            ending != Ending::Complete) {
            return {ending};
        }
        const State state = telling[std::min<std::size_t>(look, 2)] = simulation.sample(0).state;
        if (isEnough && isEnough(state)) {
            return {};
        }
        const StateScale scale(model.info, telling, step);
        const auto returnsAfter = [&](std::size_t period, double within) {
            return scale.distance(state, earlier[period - 1]) <= within;
        };
        for (std::size_t period = 1; period <= earlier.size(); ++period) {
            if (!returnsAfter(period, tolerance)) {
                continue;
            }
            // A transient that turns about the orbit comes round sooner than it dies out.
            std::size_t least = 1;
            while (period % least != 0 || !returnsAfter(least, std::sqrt(tolerance))) {
                ++least;
            }
            if (least == period) {
                earlier.resize(period - 1);
                earlier.push_front(state);
                return {.orbit = {earlier.rbegin(), earlier.rend()}};
            }
            break;
        }
        earlier.push_front(state);
        earlier.resize(std::min(earlier.size(), longest));
    }
    return {};
}

} // namespace bouncelab
