#pragma once

#include "core/engine/parameters.h"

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

} // namespace bouncelab::sketch
