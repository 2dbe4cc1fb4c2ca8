#pragma once

#include "core/instruments/lyapunov/lyapunov.h"

class QWidget;

namespace bouncelab {

/// Opens a table of all exponents, their sum and the dimension that follows from them.
void showSpectrum(const LyapunovAnalysis& analysis, QWidget* parent);

} // namespace bouncelab
