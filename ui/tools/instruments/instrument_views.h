#pragma once

#include "ui/tools/instruments/common/instrument_view.h"

namespace bouncelab {

/// The instrument's own view, or else a plain one.
InstrumentView viewOf(const Instrument& instrument);

/// What an analysis has found so far. The chart keeps its own data.
/// `playing` are the parameters in the scene, which some charts mark; null for no mark.
ChartSpec instrumentChart(const Analysis& analysis, const Parameters* playing = nullptr);

/// All its rows, as the command line writes them.
DataTable instrumentTable(const Analysis& analysis);

} // namespace bouncelab
