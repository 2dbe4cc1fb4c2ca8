#pragma once

#include "app/chart_orders.h"
#include "app/command_line.h"

namespace bouncelab {

/// Those of every command that draws.
QList<QCommandLineOption> figureOptions();

/// A scenario's `figures`, with what these options say put into that of each of the `charts` that are drawn.
/// Throws InputError, also for a size at which nothing could be read, and for an option with no picture.
Parameters withFigureOptions(const CommandLine& line, Parameters figures,
                             const std::vector<std::string>& charts);

/// The same for the charts of measured data, which have no scenario yet and share one record.
Parameters figuresForData(const CommandLine& line, const std::vector<ChartOrder>& orders);

} // namespace bouncelab
