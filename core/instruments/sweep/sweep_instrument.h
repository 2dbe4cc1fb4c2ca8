#pragma once

#include "core/instruments/common/instrument.h"
#include "core/instruments/common/varied.h"

namespace bouncelab {

namespace keys::sweep {
inline constexpr TextKey parameter{"sweep_parameter"};
inline constexpr NumbersKey range{"sweep_range"};
inline constexpr TextKey quantity{"sweep_quantity"};
inline constexpr TextKey channel{"sweep_channel"};
inline constexpr NumberKey values{"sweep_values"};
inline constexpr NumberKey cycles{"sweep_cycles"};
inline constexpr FlagKey bothWays{"sweep_back"};
} // namespace keys::sweep

const Instrument& sweepInstrument();
const VariedSetting& sweepAxis();

/// What can be measured somewhere in the range. The first is the default.
std::vector<Response> responsesOf(const Scenario& scenario, const Varied& varied);
/// The coordinates whose swing can be measured. The first is the default.
std::vector<Quantity> coordinatesOf(const ModelInfo& info);

} // namespace bouncelab
