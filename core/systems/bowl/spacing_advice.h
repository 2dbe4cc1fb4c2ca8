#pragma once

#include "core/engine/model.h"

namespace bouncelab::bowl {

/// Warns of a spacing that is lost in rounding, and offers a higher precision or a wider spacing.
std::vector<Advice> adviceOnSpacing(const Parameters& parameters);

} // namespace bouncelab::bowl
