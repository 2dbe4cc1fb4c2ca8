#pragma once

#include "core/measure/columns.h"

namespace bouncelab {

/// Knows the tables of other bouncing-ball experiments by their headers, and says why they cannot be fitted.
/// Empty if the numbers in the columns of `layout` are a track or impacts all the same, and where `options`
/// give two of the model, the time column and the height column.
std::string objectionTo(const Table& table, const Layout& layout, const Parameters& options);

} // namespace bouncelab
