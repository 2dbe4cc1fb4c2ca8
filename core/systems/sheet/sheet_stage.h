#pragma once

#include "core/engine/stage.h"
#include "core/systems/sheet/setup.h"

namespace bouncelab::sheet {

/// Its side view is the cut through the ball's centre.
std::unique_ptr<Stage> makeStage(const Setup& setup);

} // namespace bouncelab::sheet
