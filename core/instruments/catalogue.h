#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

namespace keys::view {
inline constexpr TextKey instrument{"instrument"};
} // namespace keys::view

/// Every instrument, in the order of the menu.
const std::vector<const Instrument*>& instruments();
/// Null if there is no such instrument.
const Instrument* instrumentNamed(std::string_view name);

/// The entry of a view that says which instrument is open.
ParameterSpec openInstrumentSpec();
/// Null if none is open.
const Instrument* openInstrument(const Parameters& view);
/// As ScenarioFormat::check.
void checkInstrumentSettings(const Scenario& scenario);

} // namespace bouncelab
