#pragma once

#include "core/engine/simulation.h"
#include "core/engine/stage.h"

#include <memory>
#include <vector>

namespace bouncelab {

class Run;

/// How far a run has come: the time that shows, and the latest time that its curves reach.
struct Moment {
    double time = 0;
    double furthest = 0;
};

/// One moment of a run. Immutable once the worker has handed it over.
struct Frame {
    Sample followed; ///< Its time is the frame's.
    Point followedPosition;
    std::size_t followedBody = 0;
    std::size_t partnerBody = 0;
    std::vector<Point> balls; ///< Empty unless the system is an ensemble of point balls.
    std::shared_ptr<const Stage> stage;

    [[nodiscard]] double time() const { return followed.t; }
};

/// The moment that the run has reached.
std::shared_ptr<const Frame> frameOf(Run& run);

} // namespace bouncelab
