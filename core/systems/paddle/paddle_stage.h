#pragma once

#include "core/engine/stage.h"
#include "core/systems/paddle/setup.h"

#include <memory>

namespace bouncelab::paddle {

std::unique_ptr<Stage> makeStage(const Setup& setup, double duration);

} // namespace bouncelab::paddle
