#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

namespace keys::map {
inline constexpr NumberKey size{"map_size"};
inline constexpr NumberKey bounces{"map_bounces"};
} // namespace keys::map

const Instrument& mapInstrument();

} // namespace bouncelab
