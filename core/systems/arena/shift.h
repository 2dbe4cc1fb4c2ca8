#pragma once

#include "core/math/plane.h"

namespace bouncelab::arena {

/// From a ball to a neighbour that is infinitesimally near.
struct Shift {
    /// A shift whose square is beyond this, or below its inverse, must be rescaled.
    static constexpr double greatestSquare = 0x1p600;

    Point position;
    Point velocity;
    double spin = 0;

    [[nodiscard]] double square() const {
        return dot(position, position) + dot(velocity, velocity) + spin * spin;
    }
};

/// That neighbour, at the ball's last step.
struct Neighbour {
    Shift shift;
    double delay = 0; ///< How much later it has that step.
};

} // namespace bouncelab::arena
