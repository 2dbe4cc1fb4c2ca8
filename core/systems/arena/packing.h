#pragma once

// Where balls that collide begin, so that none overlaps another.

#include "core/systems/arena/starts.h"
#include "core/systems/arena/world.h"

namespace bouncelab::arena {

inline constexpr double densestPacking = 0.8;

/// Balls that are nearer than touching by this much overlap by more than rounding.
double overlapLimit(const Starts& starts, const World& world);

/// The share that so many random balls, with the listed ones among them, cover of the area that they can
/// reach from their rectangle.
double packingOf(const Starts& starts, const World& world, std::size_t drawn);

/// The first ball that is not random and overlaps an earlier one, and that one.
std::optional<std::pair<std::size_t, std::size_t>> firstOverlap(const Starts& starts, const World& world);

/// How many of the random balls find room. It is quicker than placing them.
std::size_t roomFor(const Starts& starts, const World& world);

/// Of every ball of a start that has no fault. Random ones are numbered from the bottom up, so that those
/// which are near each other are near in memory too.
std::vector<Point> placesApart(const Starts& starts, const World& world);

} // namespace bouncelab::arena
