#pragma once

#include <Eigen/Geometry>

namespace bouncelab {

/// A point or a direction in space. Up is y.
using Vector3 = Eigen::Vector3d;

/// With length 1; up, where there is no direction.
inline Vector3 directionOf(const Vector3& step) {
    return step.isZero(0) ? Vector3(0, 1, 0) : step.normalized();
}

} // namespace bouncelab
