#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// Doubts a stop height that cuts off motion which matters, or the lack of one where bounces would never end.
std::vector<Advice> adviceOnStopHeight(const Parameters& parameters);

} // namespace bouncelab
