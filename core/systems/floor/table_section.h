#pragma once

#include "core/engine/chaos.h"

#include <memory>

namespace bouncelab {

/// The table's phase at each impact, against the speed at which the ball leaves it. The table must move.
std::unique_ptr<Section> tableSection(const Parameters& parameters);

} // namespace bouncelab
