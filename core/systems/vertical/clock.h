#pragma once

#include <cmath>

namespace bouncelab {

/// A time that keeps the rounding error of its sums, so that millions of short flights add up exactly.
struct Clock {
    double time = 0;
    double remainder = 0;

    [[nodiscard]] Clock after(double duration) const {
        const double sum = time + duration;
        if (std::isinf(sum)) {
            return {sum, 0};
        }
        const double taken = sum - time;
        const double error = (time - (sum - taken)) + (duration - taken) + remainder;
        const double rounded = sum + error;
        return {rounded, error - (rounded - sum)};
    }

    /// The time from here to `t`, which is not earlier.
    [[nodiscard]] double until(double t) const { return t > time ? (t - time) - remainder : 0; }
};

} // namespace bouncelab
