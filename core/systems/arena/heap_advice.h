#pragma once

#include "core/engine/abilities.h"

namespace bouncelab::arena {

/// Warns of balls that may settle into a heap which collides too often to be played.
std::vector<Advice> adviceOnHeaps(const Parameters& parameters);

} // namespace bouncelab::arena
