#pragma once

#include "ui/tools/arena/geometry/snapper.h"

// Cubic curves that share their ends and their tangents there. If the last point is the first, they close
// smoothly. Otherwise an end that lies on a piece takes up its tangent, if that is near.
namespace bouncelab::sketch {

/// One from each point to the next.
Pieces curvesThrough(std::vector<Point> points, const Snapper& snapper);

/// A few, which pass within `tolerance` of every point of a stroke.
Pieces curvesAlong(const std::vector<Point>& stroke, double tolerance, const Snapper& snapper);

} // namespace bouncelab::sketch
