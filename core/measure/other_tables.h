#pragma once

#include "core/measure/table.h"

namespace bouncelab {

/// Knows the tables of other bouncing-ball experiments by their headers, and says why they cannot be fitted.
/// Empty for any other table, and where `options` name both columns.
std::string objectionTo(const Table& table, const Parameters& options);

} // namespace bouncelab
