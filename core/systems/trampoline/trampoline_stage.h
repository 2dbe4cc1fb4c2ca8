#pragma once

#include "core/engine/parameters.h"
#include "core/engine/stage.h"
#include "core/systems/vertical/extent.h"

namespace bouncelab {

namespace keys::trampoline {
inline constexpr TextKey surface{"surface"};
} // namespace keys::trampoline

/// The trampoline, with legs long enough for a motion of the given extent.
std::unique_ptr<Stage> trampolineStage(const Parameters& parameters, const Extent& extent);

} // namespace bouncelab
