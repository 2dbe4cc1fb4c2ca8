#pragma once

#include "core/engine/parameters.h"

namespace bouncelab {

/// `value` after `steps` presses of Up, or of Down if negative: by a round amount that suits the usual range
/// of `spec`, and within its limits. Without a `spec` or a linear range, a step is one in the second digit.
double stepped(double value, int steps, const ParameterSpec* spec);

} // namespace bouncelab
