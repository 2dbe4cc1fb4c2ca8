#pragma once

#include "core/engine/parameters.h"
#include "core/engine/stage.h"
#include "core/systems/vertical/extent.h"

namespace bouncelab {

/// The ball, centred at its height, hanging from a support that a motion of the given extent never reaches.
std::unique_ptr<Stage> springStage(const Parameters& parameters, const Extent& extent);

} // namespace bouncelab
