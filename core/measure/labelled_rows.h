#pragma once

#include "core/measure/rows.h"

namespace bouncelab {

/// The lines of a serial plotter, such as "time_ms:20,height_cm:120.1", as a header and rows of values.
/// Empty unless most of the lines have that form, with the same labels.
std::vector<Row> labelledRows(std::string_view text);

/// Gives the time of day before "20,120.1" a last column of its own, where it is stuck to the first cell.
void moveClocksAside(std::vector<Row>& rows);

} // namespace bouncelab
