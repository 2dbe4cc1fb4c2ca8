#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "core/scenario/scenario.h"
#include "ui/views/charts/chart_spec.h"

namespace bouncelab {

/// What the charts of a run are made from.
struct RunData {
    const Scenario& scenario;
    const Recording& recording;
    std::optional<Sample> now; ///< The followed body at the moment shown.
    const Stage* stage = nullptr;
    bool live = false; ///< A live chart scrolls and marks the present; another shows the whole run.
    std::optional<Interval> times; ///< For a video: the time axis holds these times and stands still.
    const Frame* world = nullptr;  ///< At the moment shown.
};

/// A stretch of time from 0 that holds `t`: the scenario's duration, doubled as often as needed.
double timeExtent(const Scenario& scenario, double t);

/// Nothing if the system does not offer that chart.
std::optional<Chart> chartNamed(const Model& model, std::string_view name);

/// `chart` is one of the system's.
ChartSpec runChart(const Chart& chart, const RunData& run);
/// Empty if the system does not offer that chart.
ChartSpec runChart(std::string_view name, const RunData& run);

} // namespace bouncelab
