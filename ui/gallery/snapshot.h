#pragma once

#include "core/io/scenario.h"
#include "core/orbits/orbit_finder.h"
#include "ui/playback/frame.h"

namespace bouncelab {

/// A telling moment of a scenario's run, with what led up to it.
struct Snapshot {
    std::vector<std::shared_ptr<const Frame>> frames; ///< The moment itself is the last.
    std::vector<Sample> history;                      ///< Of the followed body, up to the moment.
    std::string instrument;                  ///< The name of the chaos instrument that it opens, if any.
    std::vector<std::vector<Point>> section; ///< Each orbit's crossings, if that is the Poincaré section.
    std::optional<PeriodicOrbit> orbit;      ///< If the scenario shows one.
};

/// Runs a scenario that is known to be light, such as a preset. Not for the window's thread.
/// An ensemble is caught as it scatters; a lone body when it is most stretched, or else at its highest.
Snapshot takeSnapshot(const Scenario& scenario);

} // namespace bouncelab
