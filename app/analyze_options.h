#pragma once

// Each instrument's own options, which are short names for the keys of a scenario's "analysis".

#include "app/command_line.h"
#include "core/instruments/common/instrument.h"

namespace bouncelab {

QList<QCommandLineOption> instrumentOptions(const Instrument& instrument);

/// Throws InputError.
void applyInstrumentOptions(const CommandLine& line, const Instrument& instrument, Scenario& scenario);

} // namespace bouncelab
