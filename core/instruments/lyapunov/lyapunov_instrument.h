#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

namespace keys::lyapunov {
inline constexpr NumberKey length{"lyapunov_length"};
} // namespace keys::lyapunov

const Instrument& lyapunovInstrument();

} // namespace bouncelab
