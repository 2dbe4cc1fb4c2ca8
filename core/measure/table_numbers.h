#pragma once

#include "core/measure/rows.h"
#include "core/measure/table.h"

#include <vector>

namespace bouncelab {

/// Reads the cells of `body` into the table's columns, and settles its decimal mark.
void fillColumns(Table& table, const std::vector<const Row*>& body);

} // namespace bouncelab
