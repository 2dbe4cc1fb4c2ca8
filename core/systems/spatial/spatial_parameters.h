#pragma once

// What the parameter tables of the systems in three dimensions share.

#include "core/engine/model.h"
#include "core/systems/spatial/spatial_state.h"

namespace bouncelab {

namespace keys::spatial {
inline constexpr NumberKey mass{"mass"};
inline constexpr NumberKey x{"x"};
inline constexpr NumberKey y{"y"};
inline constexpr NumberKey z{"z"};
inline constexpr NumberKey vx{"vx"};
inline constexpr NumberKey vy{"vy"};
inline constexpr NumberKey vz{"vz"};
} // namespace keys::spatial

namespace spatial {

ParameterSpec massSpec(double fallback);
/// The six of the ball's centre, which is at rest at `usual` by default.
ParameterTable startSpecs(Point usual, SliderRange heights);
/// `info` with the state of one ball.
ModelInfo withOneBall(ModelInfo info);

std::vector<double> weightsOf(const Parameters& parameters);
State startOf(const Parameters& parameters);
/// Nothing if a value lies outside its limits.
std::optional<Parameters> startedFrom(Parameters parameters, const State& state);

} // namespace spatial
} // namespace bouncelab
