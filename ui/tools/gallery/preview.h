#pragma once

#include "core/engine/orbit_finder.h"
#include "core/run/frame.h"
#include "core/scenario/scenario.h"

namespace bouncelab {

/// A telling moment of a scenario's run, with what led up to it.
struct Preview {
    std::vector<std::shared_ptr<const Frame>> frames; ///< The moment itself is the last.
    std::vector<Sample> history;                      ///< Of the followed body, up to the moment.
    Phrase instrument;                       ///< The name of the chaos instrument that it opens, if any.
    std::vector<std::vector<Point>> section; ///< That instrument's sketch, if it has one.
    std::optional<PeriodicOrbit> orbit;      ///< If the scenario shows one.
};

/// Runs a scenario that is known to be light, such as a preset. Not for the window's thread.
/// An ensemble is caught as it scatters; a lone body when it is most stretched, or else at its highest.
Preview makePreview(const Scenario& scenario);

} // namespace bouncelab
