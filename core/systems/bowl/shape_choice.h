#pragma once

#include "core/engine/parameters.h"

namespace bouncelab::bowl {

/// As Abilities::suitChoice: a new shape gets a depth that shows it off.
std::optional<Parameters> withDepthForShape(const Parameters& before, const Parameters& chosen);

} // namespace bouncelab::bowl
