#pragma once

#include "core/engine/parameters.h"
#include "core/engine/stage.h"

namespace bouncelab::arena {

std::unique_ptr<Stage> makeStage(const Parameters& parameters, double duration);

} // namespace bouncelab::arena
