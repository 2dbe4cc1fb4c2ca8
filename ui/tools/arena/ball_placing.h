#pragma once

#include "core/systems/arena/starts.h"
#include "ui/tools/arena/geometry/piece_geometry.h"

// Where an arena's balls start. Those that change the parameters throw InputError for a number out of range.
namespace bouncelab::sketch {

/// A listed ball's arrow is as long as the way that it covers in this time.
inline constexpr double arrowSeconds = 0.25;

bool listsBalls(const Parameters& arena);
/// Whether a click adds a ball: to the list, or to a gas of balls that collide, which then stays around it.
bool takesBalls(const Parameters& arena);
/// One at rest at the origin, with the radius, mass and inertia of the last listed ball, if there is one.
Parameters nextBall(const Parameters& arena);
double radiusOf(const Parameters& ball, const Parameters& arena);
/// Where a listed ball's velocity is dragged: the tip of its arrow, or for a ball at rest a place beside it.
Point throwHandleOf(const Parameters& ball, const Parameters& arena, double pixel);
/// Of the arena's own start, or of one of its listed balls.
Point startOf(const Parameters& values);
void moveStart(Parameters& values, Point place);
/// The listed ball whose rim is nearest, within `reach`.
std::optional<std::size_t> listedBallAt(const Parameters& arena, Point point, double reach);
/// The listed ball that a problem is about, if any, and those that it overlaps.
std::vector<arena::Body> ballsAtFault(const Parameters& arena, const Problem& problem);
/// Makes the start random within `box`, and spreads the release of the balls over a few seconds.
void pourFrom(Parameters& arena, const Box& box, std::size_t balls);

} // namespace bouncelab::sketch
