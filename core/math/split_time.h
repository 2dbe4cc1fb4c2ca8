#pragma once

#include <cmath>

namespace bouncelab {

/// A time as the sum of two numbers, so that millions of short flights add up exactly.
/// `V` is any number type, or a vector of them.
template <class V>
struct SplitTime {
    V time{};
    V remainder{}; ///< What rounding has left out of the time.
};

#include "core/math/split_time-inl.h"

using Instant = SplitTime<double>;

/// As later(), but the remainder is kept out of the first rounding, so a drive's phase does not drift.
inline Instant exactlyLater(Instant from, double wait) {
    const auto [sum, error] = exactSum(from.time, wait);
    return std::isinf(sum) ? Instant{sum, 0} : exactSum(sum, error + from.remainder);
}

/// The time from `from` to `t`, which is not earlier.
inline double timeBetween(Instant from, double t) {
    return t > from.time ? (t - from.time) - from.remainder : 0;
}

} // namespace bouncelab
