#pragma once

#include "core/systems/bowl/impact_map.h"

namespace bouncelab::bowl {

/// How far a ball could move sideways, away from the axis, before it met the bowl or a wall.
double roomBeside(const Setup& setup, const State& state);

/// A cycle of impacts with the flights between them, as a found orbit, whose end point is its top.
PeriodicOrbit orbitOf(const Setup& setup, const ImpactMap& map, const Cycle& cycle);

} // namespace bouncelab::bowl
