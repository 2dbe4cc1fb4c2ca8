#pragma once

#include "core/measure/fit.h"
#include "core/scenario/scenario.h"
#include "ui/views/charts/chart_spec.h"

namespace bouncelab {

ChartSpec readingsChart(const Readings& readings);
/// The readings with the whole fitted curve and its values, over the residuals.
ChartSpec fitChart(const FitResult& result, const QString& name);
ChartSpec residualChart(const FitResult& fit, const QString& name);
/// Each bounce's own restitution against its speed, with the fitted law.
ChartSpec restitutionChart(const FitResult& fit, const QString& name);

} // namespace bouncelab
