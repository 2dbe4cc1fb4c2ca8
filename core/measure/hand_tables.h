#pragma once

#include "core/measure/measurement.h"
#include "core/measure/table.h"

namespace bouncelab {

/// Reads a table of separate drops or of peaks, as the model of `readings` says. Throws InputError, and
/// OpenQuestion where an option would help.
void readByHand(const Table& table, Readings& readings);

} // namespace bouncelab
