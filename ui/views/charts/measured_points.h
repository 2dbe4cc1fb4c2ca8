#pragma once

#include "core/measure/measurement.h"
#include "ui/views/charts/chart_spec.h"

namespace bouncelab {

/// The readings as dots, counted from `origin` and then scaled. Impacts lie on the floor.
ChartSeries measuredSeries(const Readings& readings, Point origin, Point scale);

/// Lays the measured points over a height chart, which then stays on them and does not scroll. Does nothing
/// unless they have been lined up with the simulation.
void addMeasurement(ChartSpec& spec, const Scenario& scenario);

} // namespace bouncelab
