#pragma once

#include "core/instruments/bifurcation/bifurcation.h"

class QWidget;

namespace bouncelab {

/// Opens a table of every doubling in a sweep, with the ratios of their gaps.
void showDoublings(const BifurcationAnalysis& analysis, QWidget* parent);

} // namespace bouncelab
