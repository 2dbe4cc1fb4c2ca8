#pragma once

#include "core/systems/vertical/piecewise_motion.h"

namespace bouncelab {

/// How far and how fast a motion goes.
struct Extent {
    Interval heights;
    double speed = 0;
    double elasticEnergy = 0; ///< The greatest, which tells the greatest stretch under a moving support.

    void include(const Extent& other);
};

/// Looks ahead for a few milliseconds at most, up to `duration` or until the run stops.
Extent extentOf(PiecewiseMotion& motion, double duration, double timeScale);

} // namespace bouncelab
