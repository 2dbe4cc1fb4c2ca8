#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

namespace keys::returnMap {
inline constexpr TextKey quantity{"return_quantity"};
inline constexpr NumberKey lag{"return_lag"};
inline constexpr NumberKey points{"return_points"};
inline constexpr NumberKey transient{"return_transient"};
} // namespace keys::returnMap

const Instrument& returnMapInstrument();

} // namespace bouncelab
