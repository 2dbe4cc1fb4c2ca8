#pragma once

#include "core/engine/model.h"
#include "core/systems/paddle/setup.h"

#include <memory>

namespace bouncelab::paddle {

std::unique_ptr<BounceLog> makeImpactLog(const Setup& setup);

} // namespace bouncelab::paddle
