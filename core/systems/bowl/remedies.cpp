// Scenarios made from other scenarios.

#include "core/io/numbers.h"
#include "core/io/translation.h"
#include "core/systems/bowl/bowl_instruments.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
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
    Parameters result = parameters;
    for (const auto& [key, value] :
         {std::pair{"x", at.x}, {"height", at.y}, {"vx", state[2]}, {"vy", state[3]}}) {
        if (objection(result.spec(key), value)) {
            return std::nullopt;
        }
        result.set(key, value);
    }
    if (!problemsOf(Setup(result)).empty()) {
        result.set("balls", 1.0);
    }
    return problemsOf(Setup(result)).empty() ? std::optional(result) : std::nullopt;
}

std::vector<Advice> adviceOnSpacing(const Parameters& parameters) {
    const Setup setup(parameters);
    // A few rounding errors, as a share of the radius, in each precision.
    constexpr std::array finestShare{1e-15, 1e-31, 1e-99};
    // A drop down the axis is an exception: x stays as small as the spacing, and is rounded in proportion.
    const bool onAxis = setup.x == 0 && setup.vx == 0;
    const auto finest = [&](std::size_t precision) {
        return onAxis ? 1e-250 : finestShare.at(precision) * setup.radius;
    };
    auto precision = static_cast<std::size_t>(setup.precision);
    if (setup.balls < 2 || setup.spacing == 0 || setup.spacing >= finest(precision)) {
        return {};
    }

    const std::vector<Choice>& choices = parameters.spec("precision").choices;
    Advice advice{"spacing", Core::tr("A spacing of {} m is lost in rounding at {}, so the balls' "
                                      "distances would show rounding error and not the spacing.",
                                      roundedText(setup.spacing), choices[precision].label)};
    while (precision < choices.size() && setup.spacing < finest(precision)) {
        ++precision;
    }
    Parameters remedy = parameters;
    if (precision < choices.size()) {
        remedy.set("precision", choices[precision].key);
        advice.remedyLabel = Core::tr("Use {}", choices[precision].label);
        if (setup.balls > mostLongFloatBalls) {
            remedy.set("balls", 256.0);
            advice.remedyLabel = Core::tr("Use {} and 256 balls", choices[precision].label);
        }
    } else {
        const double spacing = 100 * finest(static_cast<std::size_t>(setup.precision));
        remedy.set("spacing", spacing);
        advice.remedyLabel = Core::tr("Use a spacing of {} m", roundedText(spacing));
    }
    if (problemsOf(Setup(remedy)).empty()) {
        advice.remedy = remedy;
    }
    return {advice};
}

} // namespace bouncelab::bowl
