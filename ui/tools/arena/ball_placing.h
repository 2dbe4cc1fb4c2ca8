#pragma once

#include "core/engine/parameters.h"
#include "ui/tools/arena/geometry/piece_geometry.h"

// Where an arena's balls start. Those that change the parameters throw InputError for a number out of range.
namespace bouncelab::sketch {

/// A listed ball's arrow is as long as the way that it covers in this time.
inline constexpr double arrowSeconds = 0.25;

bool listsBalls(const Parameters& arena);
/// Of the arena's own start, or of one of its listed balls.
Point startOf(const Parameters& values);
void moveStart(Parameters& values, Point place);
/// The listed ball whose rim is nearest, within `reach`.
std::optional<std::size_t> listedBallAt(const Parameters& arena, Point point, double reach);
/// Makes the start random within `box`, and spreads the release of the balls over a few seconds.
void pourFrom(Parameters& arena, const Box& box, std::size_t balls);

/// Where a ball goes that is set down at `point`: there, or if it would overlap a wall, against that wall. A
/// point within `doubt` of the wall means its upper side.
Point seatAt(const Plan& plan, Point point, double radius, double doubt);

} // namespace bouncelab::sketch
