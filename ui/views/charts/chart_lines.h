#pragma once

// A series as lines in the unit square that stands for `view`: thinned, split at gaps and cut to the plot.

#include "ui/views/charts/chart_spec.h"

#include <QPolygonF>

#include <vector>

namespace bouncelab {

QPointF inUnitSquare(Point value, const Box& view);

/// With as much detail as `width` pixels show.
std::vector<QPolygonF> linesForScreen(const ChartSeries& series, const Box& view, double width);
/// With detail far finer than the pen, so that it holds at any resolution.
std::vector<QPolygonF> linesForFile(const ChartSeries& series, const Box& view, double width);

} // namespace bouncelab
