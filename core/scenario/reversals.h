#pragma once

#include "core/scenario/scenario.h"

#include <algorithm>
#include <span>
#include <vector>

namespace bouncelab {

/// The times at which the run reverses every velocity.
inline std::vector<double> reversalsOf(const Scenario& scenario) {
    const Parameters& values = scenario.parameters;
    const NumbersKey key = scenario.model->info.reversalsKey;
    return !key.empty() && values.spec(key).appliesTo(values) ? values.numbers(key) : std::vector<double>();
}

/// The part of a curve against time that one law of growth can describe: after a reversal it runs back.
/// A reversal at the very start only makes another start.
inline std::span<const Point> untilReversal(std::span<const Point> curve, const Scenario& scenario) {
    for (const double t : reversalsOf(scenario)) {
        if (t > 0) {
            curve = {curve.begin(), std::ranges::upper_bound(curve, t, {}, &Point::x)};
        }
    }
    return curve;
}

} // namespace bouncelab
