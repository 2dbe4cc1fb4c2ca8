#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/style/theme.h"

#include <QPen>

namespace bouncelab {

QPen penOf(const ChartSeries& series, double magnification = 1);

/// The chart in the colours of `style`. In print, series that differ in colour differ in dashes and grey.
ChartSpec styledChart(ChartSpec spec, theme::Style style);

} // namespace bouncelab
