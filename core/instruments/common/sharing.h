#pragma once

// Letting the separate runs of a sweep or a map share vectors. No result depends on which runs do.

#include "core/instruments/common/following.h"
#include "core/instruments/common/varied.h"

namespace bouncelab {

/// How many of the `runs` along these axes to follow side by side: one, unless they can share vectors.
std::size_t batchSizeFor(const Scenario& scenario, std::span<const Varied> axes, std::size_t runs);

/// Takes runs part of the way to goals that are some `cycles` off, on top of each one's own Effort. See
/// Abilities::stepTogether.
void headFor(const Model& model, std::span<const Goal> goals, double cycles, const std::stop_token& stop);

} // namespace bouncelab
