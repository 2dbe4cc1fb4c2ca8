#pragma once

#include "core/math/exponent.h"

#include <array>

namespace bouncelab {

/// How a small sideways shift of one drop has grown.
struct DropGrowth {
    static constexpr std::size_t stretches = 6;

    /// (time, logarithm of the growth) after each equal share of the bounces. The last is where it ended.
    std::array<Point, stretches> marks;
    bool isComplete = false; ///< False if the ball began to slide, and left some marks unset.

    /// As DropMap::exponents() promises.
    [[nodiscard]] Exponent exponent(std::size_t bounces) const;
};

} // namespace bouncelab
