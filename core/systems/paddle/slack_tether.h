#pragma once

#include "core/math/geometry.h"

#include <vector>

namespace bouncelab::paddle {

/// A string of `length` at rest between `anchor`, on a level surface, and `end`, above it and nearer than
/// that length. It hangs as a catenary, and lies on the surface where it would go below.
std::vector<Point> slackTether(Point anchor, Point end, double length);

} // namespace bouncelab::paddle
