#pragma once

#include "core/run/frame.h"
#include "ui/views/charts/chart_spec.h"

namespace bouncelab {

/// A bar for each exit's count at a moment, and a normal curve if the exits lie in a row. `frame` may be
/// null.
ChartSpec exitChart(const Frame* frame);

/// What a chart of counts says where nothing can be counted.
QString noExitNote();

} // namespace bouncelab
