#pragma once

// Lists of numbers, and of points that are in order of x.

#include "core/math/geometry.h"

#include <span>
#include <vector>

namespace bouncelab {

using Values = std::vector<double>;
using Points = std::span<const Point>;

double sumOfSquares(const Values& values);
/// The value below which `share` of the sizes lie; 0 if there are none.
double quantileOfSizes(Values values, double share);

Points within(Points points, Interval x);
/// At most `most` points, evenly spread.
std::vector<Point> spread(Points points, std::size_t most);
/// Each y replaced by the median of itself and its neighbours, which removes lone outliers.
std::vector<Point> despiked(Points points, std::size_t neighbours);
/// The points with `origin` taken from each x, so that a clock that counts from 1970 costs no digits.
std::vector<Point> shifted(Points points, double origin);
/// The step in x below which `share` of the steps lie. Needs a point.
double usualStep(Points points, double share = 0.5);
/// Where the line from points[index - 1] to points[index] passes `level`.
double crossing(Points points, std::size_t index, double level);

} // namespace bouncelab
