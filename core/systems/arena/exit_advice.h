#pragma once

#include "core/engine/abilities.h"

namespace bouncelab::arena {

/// An exit counts a ball's centre, which never comes nearer to a wall than its radius.
std::vector<Advice> adviceOnExits(const Parameters& parameters);

} // namespace bouncelab::arena
