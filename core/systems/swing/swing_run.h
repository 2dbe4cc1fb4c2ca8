#pragma once

#include "core/engine/chaos.h"
#include "core/systems/swing/pendulum.h"

namespace bouncelab::swing {

std::unique_ptr<Simulation> makeSimulation(const Pendulum& pendulum, const State& start);
/// A run whose events are the moments at which the ball passes the upright axis along the level direction
/// `way`.
std::unique_ptr<Simulation> makeWatcher(const Pendulum& pendulum, const Sample& start, const Vector3& way);
std::unique_ptr<TangentFlow> makeTangentFlow(const Pendulum& pendulum, const State& start,
                                             const State& deviation);

} // namespace bouncelab::swing
