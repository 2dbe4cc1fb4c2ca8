#pragma once

#include "core/engine/parameters.h"

// The keys of a scenario's "view" for what is shown and measured in and beside the scene.

namespace bouncelab {

namespace keys::view {
inline constexpr FlagKey energyBars{"energy_bars"};
inline constexpr NumberKey heightZero{"height_zero"};
inline constexpr FlagKey ruler{"ruler"};
inline constexpr NumbersKey rulerPoints{"ruler_points"};
inline constexpr FlagKey protractor{"protractor"};
inline constexpr NumbersKey protractorPoints{"protractor_points"};
inline constexpr FlagKey referenceLine{"reference_line"};
inline constexpr NumberKey referenceHeight{"reference_height"};
inline constexpr FlagKey stopwatch{"stopwatch"};
inline constexpr FlagKey swingReadout{"period_readout"};
inline constexpr FlagKey strobe{"strobe"};
inline constexpr NumberKey strobeInterval{"strobe_interval"};
inline constexpr FlagKey twin{"twin"};
inline constexpr TextKey atEnd{"at_end"};
inline constexpr TextKey hiddenCurves{"hidden_curves"};
} // namespace keys::view

ParameterTable aidTable();
/// Throws InputError for a ruler or a protractor with the wrong count of numbers.
void checkAids(const Parameters& view);

/// What playing does at the duration.
enum class AtEnd { GoOn, Stop, Loop };
AtEnd atEndOf(const Parameters& view);

/// The names of a chart's curves that are hidden.
std::vector<std::string> hiddenCurvesOf(const Parameters& view, std::string_view chart);
/// The view with that curve hidden if it showed, and shown if it was hidden.
Parameters withCurveSwitched(const Parameters& view, std::string_view chart, std::string_view curve);

} // namespace bouncelab
