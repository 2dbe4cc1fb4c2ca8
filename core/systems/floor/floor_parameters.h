#pragma once

#include "core/engine/parameters.h"

namespace bouncelab {

namespace keys::floor {
inline constexpr NumberKey restitution{"restitution"};
inline constexpr NumberKey contactTime{"contact_time"};
inline constexpr NumberKey stopHeight{"stop_height"};
inline constexpr NumberKey drag{"drag"};
inline constexpr NumberKey tableAmplitude{"table_amplitude"};
inline constexpr NumberKey tableGamma{"table_gamma"};
inline constexpr NumberKey tableFrequency{"table_frequency"};
inline constexpr NumberKey tablePhase{"table_phase"};
} // namespace keys::floor

ParameterTable floorParameters();

} // namespace bouncelab
