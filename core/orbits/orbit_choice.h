#pragma once

// How the chosen orbit is kept in a scenario's view.

#include "core/engine/orbit_finder.h"

namespace bouncelab {

namespace keys::view {
inline constexpr NumberKey orbitHeight{"orbit_height"};
inline constexpr NumberKey orbitX{"orbit_x"};
inline constexpr TextKey orbit{"orbit"};
inline constexpr FlagKey orbitTool{"orbit_tool"};
inline constexpr NumbersKey foundOrbit{"found_orbit"};
} // namespace keys::view

/// The orbit tool's entries in a view.
ParameterTable orbitViewTable();

OrbitChoice chosenOrbit(const Parameters& view);
/// Leaves the other families' end points as they were.
Parameters withOrbit(Parameters view, const OrbitChoice& choice);

} // namespace bouncelab
