#pragma once

// How the chosen orbit is kept in a scenario's view.

#include "core/orbits/orbit_finder.h"

namespace bouncelab {

OrbitChoice chosenOrbit(const Parameters& view);
/// Leaves the other families' end points as they were.
Parameters withOrbit(Parameters view, const OrbitChoice& choice);

} // namespace bouncelab
