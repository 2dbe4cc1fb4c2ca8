#pragma once

#include "core/engine/parameters.h"

namespace bouncelab::arena {

/// As Abilities::suitChoice. A start that has become an empty list gets the ball that was there before.
std::optional<Parameters> withFirstListedBall(const Parameters& before, const Parameters& after);

} // namespace bouncelab::arena
