#pragma once

#include "core/film/track.h"
#include "core/measure/measurement.h"

#include <QImage>

namespace bouncelab {

enum class StrobeKind {
    InPlace,   ///< Each image of the ball where it was, on the first frame.
    SideBySide ///< A strip of each frame, from left to right. It suits a ball that falls straight down.
};

/// The ball at even steps of time along `track`, over a caption that gives the step. Slow work. Throws
/// InputError.
QImage strobePicture(const Measurement& measurement, const FilmTrack& track, StrobeKind kind);

} // namespace bouncelab
