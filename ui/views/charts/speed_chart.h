#pragma once

#include "core/run/frame.h"
#include "ui/views/charts/chart_spec.h"

namespace bouncelab {

/// How many bodies have each speed, with Maxwell's curve. `frame` may be null.
ChartSpec speedChart(const Frame* frame);

} // namespace bouncelab
