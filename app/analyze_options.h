#pragma once

// Each instrument's own options, which are short names for the keys of a scenario's "analysis".

#include "app/command_line.h"
#include "core/analysis/settings.h"

namespace bouncelab {

QList<QCommandLineOption> instrumentOptions(Instrument instrument);

/// Throws InputError.
void applyInstrumentOptions(const CommandLine& line, Instrument instrument, Scenario& scenario);

} // namespace bouncelab
