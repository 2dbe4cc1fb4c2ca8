#pragma once

#include "core/engine/abilities.h"

namespace bouncelab::sheet {

/// Says when the grid is too coarse for its results to be trusted.
std::vector<Advice> adviceOnGrid(const Parameters& parameters);

} // namespace bouncelab::sheet
