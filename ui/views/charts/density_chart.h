#pragma once

#include "core/run/frame.h"
#include "ui/views/charts/chart_spec.h"

namespace bouncelab {

/// Where the bodies have spent their time up to a moment, under the walls. `frame` may be null.
ChartSpec densityChart(const Frame* frame);

} // namespace bouncelab
