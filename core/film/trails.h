#pragma once

#include "core/film/blobs.h"

#include <span>

namespace bouncelab::film {

/// The blobs of frames that follow one another.
using Sightings = std::deque<std::vector<Blob>>;
/// One thing from frame to frame, in order of time.
using Trail = std::vector<Blob>;

/// A motion with a constant acceleration. y grows downward.
struct Parabola {
    /// By least squares, to three blobs or more.
    explicit Parabola(std::span<const Blob> blobs);

    [[nodiscard]] Point at(double time) const;
    [[nodiscard]] Point velocityAt(double time) const { return velocity + acceleration * (time - middle); }

    double middle = 0; ///< The time of the next two.
    Point place;
    Point velocity;
    Point acceleration;
    double scatter = 0;           ///< Of the blobs about it.
    double accelerationError = 0; ///< One standard error.
};

/// Whether one thing can look so wide and so wide.
bool areAlike(double width, double otherWidth);
/// Of the places.
Box boxAround(std::span<const Blob> blobs);
/// The usual time from one blob to the next.
double usualStep(const Trail& trail);

enum class TrailShape {
    Arc,   ///< All of it lies near one parabola.
    Smooth ///< Any few blobs in a row do.
};

/// Trails of four blobs or more. They may share some.
std::vector<Trail> trailsIn(const Sightings& sightings, TrailShape shape, FrameSize size);

} // namespace bouncelab::film
