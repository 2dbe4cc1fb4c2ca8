#pragma once

#include "core/engine/stage.h"

#include <memory>

namespace bouncelab {

/// How far a run has come: the time that shows, and the latest time that its curves reach.
struct Moment {
    double time = 0;
    double furthest = 0;
};

/// A snapshot with what it takes to draw it. Immutable once the worker has handed it over.
struct Frame : Snapshot {
    std::size_t partnerBody = 0;
    std::shared_ptr<const Stage> stage;
};

} // namespace bouncelab
