#pragma once

#include "ui/views/charts/chart_spec.h"

namespace bouncelab {

/// The line of addGrowthLine(), with no points yet.
ChartSeries growthSeries();

/// Adds the law that a divergence curve follows, as a line and a note. False if it shows no clear growth.
bool addGrowthLine(ChartSpec& spec, std::span<const Point> divergence, const Box& scene);

} // namespace bouncelab
