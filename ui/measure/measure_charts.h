#pragma once

#include "core/io/scenario.h"
#include "core/measure/fit.h"
#include "ui/charts/chart_spec.h"

namespace bouncelab {

/// The readings as dots, counted from `origin`. Impacts lie on the floor.
ChartSeries measuredSeries(const Readings& readings, Point origin = {});

/// Lays the measured points over a height chart, which then stays on them and does not scroll.
void addMeasurement(ChartSpec& spec, const Scenario& scenario);

ChartSpec readingsChart(const Readings& readings);
/// The readings with the fitted curve.
ChartSpec fitChart(const FitResult& fit, const QString& name);
ChartSpec residualChart(const FitResult& fit, const QString& name);

} // namespace bouncelab
