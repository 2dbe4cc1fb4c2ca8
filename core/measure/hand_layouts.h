#pragma once

// The ways in which people, unlike programs, lay out a table.

#include "core/measure/rows.h"
#include "core/measure/table.h"

namespace bouncelab {

inline constexpr std::size_t mostRowsByHand = 2000;

/// Gives a short table the plain form: headers on top, bounces as numbers, and no notes at its side.
void tidyByHand(std::vector<Row>& rows);

/// Whether the row is labelled as the mean or the spread of others.
bool sumsUp(const Row& row);

/// Completes the headers from the line above them, where "Rebound (cm)" may span "Trial 1" to "Trial 3".
void joinUpperHeaders(Table& table, const Row& upper);

} // namespace bouncelab
