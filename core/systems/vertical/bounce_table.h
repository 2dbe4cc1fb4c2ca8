#pragma once

#include "core/engine/model.h"

#include <functional>

namespace bouncelab {

/// A row for each impact: its time, the speed of arrival, and the peak and length of the flight that led to
/// it. `rise` gives how far a ball climbs from an upward velocity.
std::unique_ptr<BounceLog> bounceTable(const State& start, std::function<double(double)> rise,
                                       std::function<bool(const Event&)> isImpact);

} // namespace bouncelab
