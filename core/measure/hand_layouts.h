#pragma once

// The ways in which people, unlike programs, lay out a table.

#include "core/measure/rows.h"
#include "core/measure/table.h"

namespace bouncelab {

/// Turns a short table of drops or bounces whose headers stand on the left, so that they stand on top.
void turnUpright(std::vector<Row>& rows);

/// Completes the headers from the line above them, where "Rebound (cm)" may span "Trial 1" to "Trial 3".
void joinUpperHeaders(Table& table, const Row& upper);

} // namespace bouncelab
