#pragma once

#include "core/engine/chaos.h"
#include "core/systems/paddle/setup.h"

#include <memory>

namespace bouncelab::paddle {

std::unique_ptr<Simulation> makeSimulation(const Setup& setup);
std::unique_ptr<TangentFlow> makeTangentFlow(const Setup& setup, const State& deviation);

} // namespace bouncelab::paddle
