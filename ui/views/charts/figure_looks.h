#pragma once

#include "core/engine/parameters.h"
#include "ui/views/charts/figure.h"

namespace bouncelab {

/// The chart as its record among a scenario's figures says: words, ranges, scales, lines and legend. `point`
/// is the size of a printer's point in the figure's pixels. Throws InputError if an axis cannot be as it is
/// asked.
FigureChart dressed(FigureChart chart, const Parameters& figure, double point);

} // namespace bouncelab
