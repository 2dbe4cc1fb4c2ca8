#pragma once

#include "core/measure/bounce_path.h"

#include <optional>

namespace bouncelab {

struct BounceGuess {
    BouncePath path;
    /// Where that fits poorly and this better: a path with drag, in which each bounce has its own
    /// restitution.
    std::optional<BouncePath> loose;
    double size = 0;       ///< The extent of the heights, less outliers.
    double misfit = 0;     ///< Of the better path, over the stretch in which anything moves.
    std::size_t count = 0; ///< How many of the points, from the first, the path is meant for.

    [[nodiscard]] const BouncePath& closest() const { return loose ? *loose : path; }
};

/// A path without drag that is close enough to start a fit from, in whatever units the points have.
/// Nothing if the heights never fall.
std::optional<BounceGuess> findBouncesThroughout(Points measured);
/// The same, but for an early part of the points if that fits well and the whole does not.
std::optional<BounceGuess> findBounces(Points points);

} // namespace bouncelab
