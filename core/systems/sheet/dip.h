#pragma once

// A sheet at rest under a ball, from theory. Beyond the ball, the cloth's height goes as the logarithm of the
// distance. That is exact in the middle of a round frame, and close wherever the ball is well inside any.

#include "core/math/meshes/vector3.h"

namespace bouncelab::sheet {

struct Setup;

struct Dip {
    double contactRadius = 0;
    double slope = 0; ///< Of the cloth where it leaves the ball.
    double depth = 0; ///< Of the ball's lowest point.
    double force = 0;
    double energy = 0; ///< In the stretch.
};

/// The dip in the middle that holds all of the ball's energy. No motion goes deeper.
Dip deepestDip(const Setup& setup);
/// The dip that makes room for the ball with the least energy.
Dip dipUnder(const Setup& setup, const Vector3& centre);

} // namespace bouncelab::sheet
