#pragma once

// The bowl's side of the chaos instruments. Each function is as the member of Abilities that it serves.

#include "core/engine/model.h"
#include "core/systems/bowl/setup.h"

namespace bouncelab::bowl {

/// Always in double precision.
std::unique_ptr<TangentFlow> makeTangentFlow(const Setup& setup, std::size_t ball, const State& deviation);
void deviateTogether(std::span<const FlowGoal> goals, std::size_t steps);
std::unique_ptr<Section> makeSection(const Parameters& parameters);
std::unique_ptr<DropMap> makeDropMap(const Parameters& parameters);
std::shared_ptr<const OrbitFinder> makeOrbitFinder(const Parameters& parameters);

/// The scenario with its middle ball starting from `state`; with that ball alone if the row does not fit.
/// Nothing if the state is outside the bowl by more than rounding explains.
std::optional<Parameters> restartedFrom(const Parameters& parameters, const State& state);

} // namespace bouncelab::bowl
