#pragma once

#include "core/film/trails.h"

namespace bouncelab::film {

/// Something that moves as a ball or a mass on a spring does.
struct Motion {
    Trail trail;
    bool swings = false;
    std::vector<Blob> impacts; ///< Only their times and places.
    double period = 0;         ///< Of a swing.
    double width = 0;
    double merit = 0; ///< Grows with the number of blobs, and with how well they look and move like a ball.

    [[nodiscard]] Interval times() const { return {trail.front().time, trail.back().time}; }
};

/// Chains of parabolas with one downward curvature, each of which rebounds from the one before.
/// A lenient search bridges longer gaps.
std::vector<Motion> dropsIn(const Sightings& sightings, FrameSize size, bool isLenient);

/// Damped sines, up and down.
std::vector<Motion> swingsIn(const Sightings& sightings, FrameSize size);

} // namespace bouncelab::film
