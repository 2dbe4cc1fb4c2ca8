#pragma once

#include "core/math/geometry.h"

#include <vector>

namespace bouncelab {

std::vector<double>::const_iterator nearestTo(double value, const std::vector<double>& values);

/// Joins the branches of a curve, which are given at one x after another.
class BranchJoiner {
public:
    /// `values` are in rising order.
    void add(double x, const std::vector<double>& values);
    /// NaN stands after each piece.
    std::vector<Point> finish();

private:
    std::vector<std::vector<Point>> open_;
    std::vector<double> ends_;
    std::vector<Point> curve_;
};

} // namespace bouncelab
