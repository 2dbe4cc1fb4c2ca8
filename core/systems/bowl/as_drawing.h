#pragma once

#include "core/engine/parameters.h"

namespace bouncelab::bowl {

/// The same experiment as an arena. Throws InputError with the reason if no pieces can make this bowl, or if
/// a number is beyond an arena's limits.
std::optional<Parameters> asDrawing(const Parameters& parameters);

} // namespace bouncelab::bowl
