#pragma once

#include "core/math/plane.h"

#include <vector>

namespace bouncelab {

/// Places are in pixels of the upright film at its full size, from the top left corner of its top left pixel.
struct TrackPoint {
    double time = 0; ///< The frame's stamp.
    Point place;     ///< Of the ball's centre, as a steady camera would have seen it.
    Point shake;     ///< By how much this frame's picture is shifted.

    [[nodiscard]] Point seenAt() const { return place + shake; }
};

/// In order of time. A frame in which the ball was not seen has no point.
using FilmTrack = std::vector<TrackPoint>;

} // namespace bouncelab
