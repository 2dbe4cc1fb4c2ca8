#pragma once

#include "core/systems/bowl/block.h"

namespace bouncelab::bowl {

std::unique_ptr<Simulation> startInDoubles(const Setup& setup, Selection selection);
/// Runs in `precision`, from the start as it is rounded in the setup's own precision.
std::unique_ptr<Simulation> startInLongFloats(const Setup& setup, Precision precision, Selection selection);

/// As Abilities::stepTogether.
bool stepLoneBalls(std::span<const Goal> goals, std::size_t steps);

} // namespace bouncelab::bowl
