#pragma once

#include <Eigen/Geometry>

namespace bouncelab {

/// A point or a direction in space. Up is y.
using Vector3 = Eigen::Vector3d;

} // namespace bouncelab
