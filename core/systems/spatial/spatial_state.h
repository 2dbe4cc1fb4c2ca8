#pragma once

// The state of a ball that moves in three dimensions.

#include "core/engine/simulation.h"
#include "core/math/meshes/vector3.h"

namespace bouncelab::spatial {

enum Column : std::size_t { X, Y, Z, Vx, Vy, Vz };

inline State stateOf(const Vector3& centre, const Vector3& velocity) {
    return {centre.x(), centre.y(), centre.z(), velocity.x(), velocity.y(), velocity.z()};
}

inline Vector3 centreOf(const State& state) {
    return {state[X], state[Y], state[Z]};
}

inline Vector3 velocityOf(const State& state) {
    return {state[Vx], state[Vy], state[Vz]};
}

/// Eigen's own adds in an order that depends on the instruction set.
inline double squareOf(const Vector3& v) {
    return (v.x() * v.x() + v.z() * v.z()) + v.y() * v.y();
}

} // namespace bouncelab::spatial
