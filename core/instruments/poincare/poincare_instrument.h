#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

namespace keys::poincare {
inline constexpr NumberKey orbits{"poincare_orbits"};
inline constexpr NumberKey points{"poincare_points"};
inline constexpr NumberKey transient{"poincare_transient"};
inline constexpr FlagKey play{"poincare_play"};
inline constexpr NumbersKey added{"poincare_added"};
} // namespace keys::poincare

const Instrument& poincareInstrument();

} // namespace bouncelab
