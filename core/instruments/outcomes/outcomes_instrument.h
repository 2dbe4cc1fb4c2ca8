#pragma once

#include "core/instruments/common/instrument.h"
#include "core/instruments/common/varied.h"

namespace bouncelab {

namespace keys::outcomes {
inline constexpr TextKey x{"outcomes_x"};
inline constexpr NumbersKey xRange{"outcomes_x_range"};
inline constexpr TextKey y{"outcomes_y"};
inline constexpr NumbersKey yRange{"outcomes_y_range"};
inline constexpr TextKey colour{"outcomes_colour"};
inline constexpr NumberKey size{"outcomes_size"};
inline constexpr NumberKey cycles{"outcomes_cycles"};
} // namespace keys::outcomes

const Instrument& outcomesInstrument();
/// Across, and up.
const std::array<VariedSetting, 2>& outcomeAxes();

/// What the colours of a map stand for.
enum class Outcome { Exponent, Period, Attractor, Exit, EscapeTime };

Quantity quantityOf(Outcome outcome);
/// Those that this scenario can have. The first is the default.
std::vector<Outcome> outcomesOf(const Scenario& scenario);

} // namespace bouncelab
