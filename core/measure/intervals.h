#pragma once

#include "core/measure/measurement.h"
#include "core/measure/table.h"

namespace bouncelab {

/// Adds the times between impacts up to impact times, from 0. Throws InputError.
void readIntervals(const Table& table, Readings& readings);

} // namespace bouncelab
