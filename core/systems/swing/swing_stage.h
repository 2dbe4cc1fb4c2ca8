#pragma once

#include "core/engine/stage.h"
#include "core/systems/swing/pendulum.h"

namespace bouncelab::swing {

/// Frames all that the energy of `start` can reach.
std::unique_ptr<Stage> makeStage(const Pendulum& pendulum, const State& start, double timeScale);

} // namespace bouncelab::swing
