#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

namespace keys::bifurcation {
inline constexpr NumberKey values{"bifurcation_values"};
inline constexpr NumberKey transient{"bifurcation_transient"};
inline constexpr NumberKey points{"bifurcation_points"};
inline constexpr TextKey parameter{"bifurcation_parameter"};
inline constexpr TextKey channel{"bifurcation_channel"};
inline constexpr FlagKey continues{"bifurcation_continue"};
inline constexpr NumbersKey range{"bifurcation_range"};
} // namespace keys::bifurcation

const Instrument& bifurcationInstrument();

} // namespace bouncelab
