#pragma once

#include "core/film/motion.h"

namespace bouncelab::film {

/// What one pass through a film shows.
struct Survey {
    FrameSize size; ///< Of the reduced frames.
    std::vector<Motion> motions;
    std::vector<Interval> jolts; ///< When the camera could not be followed.
    int frames = 0;
    int framesWithMovement = 0;
};

/// Halved until it has at most this many pixels.
FrameSize reducedSize(FrameSize size, double mostPixels);

/// Memory does not grow with the length of `stretch`. A keen survey takes fainter evidence. Slow work.
Survey surveyFilm(Film& film, Interval stretch, FrameSize size, bool isKeen);

} // namespace bouncelab::film
