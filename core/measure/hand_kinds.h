#pragma once

#include "core/measure/table.h"

namespace bouncelab {

/// The model of a table that was kept by hand, "intervals" included: from the options, or else by its
/// headers. Empty if its numbers are a track or impacts, whatever the headers say. Throws OpenQuestion if it
/// could be of several kinds, or is not of the kind that was asked for.
std::string modelKeptByHand(const Table& table, const Parameters& options);

} // namespace bouncelab
