#pragma once

#include "core/film/motion.h"

namespace bouncelab::film {

/// In pixels of the film at its full size.
struct Diameter {
    double value = 0;
    double error = 0; ///< One standard error.
};

/// Takes a closer look at a few frames in which the ball is slow. `size` is that of the motion's frames.
Diameter measureDiameter(Film& film, const Motion& motion, FrameSize size);

} // namespace bouncelab::film
