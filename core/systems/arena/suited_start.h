#pragma once

#include "core/engine/parameters.h"

namespace bouncelab::arena {

/// As Abilities::suitChoice. A start that has become an empty list gets the ball that was there before, and
/// balls that now collide get room to start apart, if the drawing has any.
std::optional<Parameters> withSuitedStart(const Parameters& before, const Parameters& after);

} // namespace bouncelab::arena
