#pragma once

#include "ui/views/charts/run_charts.h"

namespace bouncelab {

/// A chart of a world's totals over the times that `time` holds, without its title and pinned runs.
ChartSpec totalChart(plot::Total plotted, const RunData& run, const ChartAxis& time);
/// The one curve by which runs are compared in that chart, from this run's recording or a pinned one's.
ChartSeries comparedTotal(plot::Total plotted, const Scenario& scenario, const Recording& recording,
                          const ChartAxis& time);
/// For lists and titles. It is the user's text.
QString wallName(const WallGroup& wall);
/// In legends.
QString rotationName();

} // namespace bouncelab
