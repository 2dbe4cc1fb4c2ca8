#pragma once

#include "core/engine/chaos.h"

namespace bouncelab::swing {

/// Height and upward velocity each time the ball passes the upright axis one way. Null unless the motion
/// keeps to an upright plane.
std::unique_ptr<Section> makeAxisSection(const Parameters& parameters);

} // namespace bouncelab::swing
