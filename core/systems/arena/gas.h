#pragma once

#include "core/engine/parameters.h"
#include "core/engine/simulation.h"

namespace bouncelab::arena {

/// Balls that collide. The parameters have no fault.
std::unique_ptr<Simulation> startGas(const Parameters& parameters);
/// As Abilities::startTwin.
std::unique_ptr<Simulation> startTwinGas(const Parameters& parameters, double distance);

} // namespace bouncelab::arena
