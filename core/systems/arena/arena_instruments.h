#pragma once

#include "core/engine/abilities.h"

namespace bouncelab::arena {

/// Position along the walls against the sine of the angle, or with shaking pieces the state once a period.
std::unique_ptr<Section> makeSection(const Parameters& parameters);
std::string whyNoSection(const Parameters& parameters);
std::unique_ptr<DropMap> makeDropMap(const Parameters& parameters);
std::unique_ptr<BounceLog> makeBounceLog(const Parameters& parameters);
std::unique_ptr<TangentFlow> makeTangentFlow(const Parameters& parameters, std::size_t ball,
                                             const State& deviation);
void deviateTogether(std::span<const FlowGoal> goals, std::size_t steps);

/// The middle ball alone.
std::optional<Parameters> middleAlone(const Parameters& parameters);
/// As Abilities::resume. The other balls are kept if there is room for them.
std::optional<Parameters> resumed(const Parameters& parameters, const State& state);

} // namespace bouncelab::arena
