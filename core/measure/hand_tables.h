#pragma once

#include "core/measure/measurement.h"
#include "core/measure/table.h"

namespace bouncelab {

/// Reads a table of separate drops or of peaks, as the model of `readings` says. Throws InputError, and
/// OpenQuestion where an option would help.
void readByHand(const Table& table, Readings& readings);

/// The median of the times in `time` over those of a free fall from the heights in `height`; NaN if their
/// units are not known.
double timeOverFall(const TableColumn& time, const TableColumn& height, const Parameters& options);

} // namespace bouncelab
