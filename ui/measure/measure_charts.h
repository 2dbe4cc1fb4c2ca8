#pragma once

#include "core/io/scenario.h"
#include "core/measure/fit.h"
#include "ui/charts/chart_spec.h"

namespace bouncelab {

/// Lays the measured points over a height chart, which then stays on them and does not scroll. Does nothing
/// unless they have been lined up with the simulation.
void addMeasurement(ChartSpec& spec, const Scenario& scenario);

ChartSpec readingsChart(const Readings& readings);
/// The readings with the whole fitted curve and its values, over the residuals.
ChartSpec fitChart(const FitResult& result, const QString& name);
ChartSpec residualChart(const FitResult& fit, const QString& name);
/// Each bounce's own restitution against its speed, with the fitted law.
ChartSpec restitutionChart(const FitResult& fit, const QString& name);

} // namespace bouncelab
