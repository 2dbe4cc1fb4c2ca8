#pragma once

#include "core/engine/parameters.h"
#include "core/systems/ensemble/ensemble.h"

namespace bouncelab::arena {

/// Balls that ignore each other.
std::unique_ptr<Simulation> startCrowd(const Parameters& parameters, Selection selection);

/// As Abilities::stepTogether.
bool stepLoneBalls(std::span<const Goal> goals, std::size_t steps);

} // namespace bouncelab::arena
