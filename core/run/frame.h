#pragma once

#include "core/engine/stage.h"

#include <memory>

namespace bouncelab {

/// How far a run has come: the time that shows, and the latest time that its curves reach.
struct Moment {
    double time = 0;
    double furthest = 0;
};

/// The seconds that the bodies, all together, have spent in each cell since t = 0.
using Presence = std::shared_ptr<const Cells>;

/// A snapshot with what it takes to draw it. Immutable once the worker has handed it over.
struct Frame : Snapshot {
    std::size_t partnerBody = 0;
    std::shared_ptr<const Stage> stage;
    Presence presence;          ///< Null unless the run records it.
    std::optional<Sample> twin; ///< Where the stage draws one; see Stage::bodyRadius().
};

} // namespace bouncelab
