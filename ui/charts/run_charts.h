#pragma once

#include "core/io/scenario.h"
#include "core/recording/recording.h"
#include "ui/charts/chart_spec.h"

namespace bouncelab {

/// What the charts of a run are made from.
struct RunData {
    const Scenario& scenario;
    const Recording& recording;
    std::optional<Sample> now; ///< The followed body at the moment shown.
    const Stage* stage = nullptr;
    bool live = false; ///< A live chart scrolls and marks the present; another shows the whole run.
    std::optional<Interval> times; ///< For a video: the time axis holds these times and stands still.
};

struct ChartKind {
    std::string name; ///< As --chart takes it; the view's key is "chart_" and this.
    QString title;
};

/// A stretch of time from 0 that holds `t`: the scenario's duration, doubled as often as needed.
double timeExtent(const Scenario& scenario, double t);

/// The charts that a system offers.
std::vector<ChartKind> chartKinds(const Model& model);

/// Empty if the system does not offer that chart.
ChartSpec runChart(std::string_view name, const RunData& run);

} // namespace bouncelab
