#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

namespace keys::power {
inline constexpr TextKey channel{"power_channel"};
inline constexpr NumberKey cycles{"power_cycles"};
inline constexpr NumberKey samples{"power_samples"};
inline constexpr NumberKey transient{"power_transient"};
} // namespace keys::power

const Instrument& powerInstrument();

} // namespace bouncelab
