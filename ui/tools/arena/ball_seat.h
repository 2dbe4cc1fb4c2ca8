#pragma once

#include "core/engine/parameters.h"
#include "ui/tools/arena/geometry/snapper.h"

namespace bouncelab::sketch {

/// Where a ball goes that is set down at `point`: there, or if it would overlap a wall, against that wall. A
/// point within `doubt` of the wall means its upper side.
Point seatAt(const Plan& plan, Point point, double radius, double doubt);

/// Pulls a ball that is within `reach` of touching a listed ball or a wall to touch it, or two of them, to
/// rounding error. Against one ball it prefers steps of 30°. Balls that collide also push it out of them.
/// `own` is its own place in the list, if it has one.
Snap snappedToTouch(const Plan& plan, const Parameters& arena, Point point, double radius, double reach,
                    std::optional<std::size_t> own);

} // namespace bouncelab::sketch
