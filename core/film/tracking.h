#pragma once

#include "core/base/errors.h"
#include "core/film/track.h"
#include "core/math/geometry.h"
#include "core/media/film.h"

#include <string>

namespace bouncelab {

/// Where the user sees the ball in one frame, in a TrackPoint's pixels.
struct BallHint {
    double time = 0;
    Point place;
};

struct TrackRequest {
    std::optional<BallHint> hint;
    Interval stretch{0, HUGE_VAL}; ///< Of the film's times.
};

struct FoundBall {
    FilmTrack track;
    double diameter = 0;      ///< In pixels.
    double diameterError = 0; ///< One standard error.
    bool swings = false;      ///< It moves like a mass on a spring, and does not bounce.
    /// Why the track may be wrong. Each is a sentence without its full stop.
    std::vector<std::string> doubts;
};

/// Nothing moves as a ball does, or it is not clear which thing is the ball. A hint may settle it.
class BallNotFound : public InputError {
public:
    using InputError::InputError;
};

/// Follows the one thing that bounces, or swings on a spring. Slow work. Throws BallNotFound.
FoundBall trackBall(Film& film, const TrackRequest& request = {});

} // namespace bouncelab
