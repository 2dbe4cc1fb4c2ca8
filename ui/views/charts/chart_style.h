#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>
#include <QPen>

namespace bouncelab {

QPen penOf(const ChartSeries& series, double magnification = 1);

/// The chart in the colours of `style`. In print, series that differ in colour differ in dashes and grey.
ChartSpec styledChart(ChartSpec spec, theme::Style style);

/// Gives other dashes or markers to named series whose colours would print as much the same grey.
void tellApartInGrey(std::vector<ChartSeries>& series);

/// With the painter's pen and brush, and about the area of a circle of this radius.
void paintMarker(QPainter& painter, Marker marker, QPointF centre, double radius);

} // namespace bouncelab
