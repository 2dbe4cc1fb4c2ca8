#pragma once

#include "core/measure/table.h"

namespace bouncelab {

using Words = std::initializer_list<std::string_view>;

/// Whether one of `words` stands in the header as a word of its own.
bool mentions(const TableColumn& column, Words words);
bool namesImpacts(const TableColumn& column);

/// Its values, less the empty cells.
std::vector<double> numbersIn(const TableColumn& column);
/// How much the values go up and down, beyond their net change; 0 if they only rise or only fall.
double wandering(const TableColumn& column);
bool rises(const TableColumn& column);

/// How surely the column holds times: 0 if it cannot, and 3 or more if its header says so.
int timeRank(const TableColumn& column);
/// Likewise for heights, where the header says so from 2.
int heightRank(const TableColumn& column);

/// The number in a header such as "Bounce 3 (s)".
std::optional<int> bounceNumber(const TableColumn& column);

/// Whether the header says that the column counts frames.
bool countsFrames(const TableColumn& column);

} // namespace bouncelab
