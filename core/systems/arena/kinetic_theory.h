#pragma once

#include "core/engine/abilities.h"

namespace bouncelab::arena {

GasTheory gasTheoryOf(const Parameters& parameters);

} // namespace bouncelab::arena
