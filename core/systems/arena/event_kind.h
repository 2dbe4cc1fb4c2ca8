#pragma once

#include "core/engine/simulation.h"

namespace bouncelab::arena {

/// In the order of ModelInfo::eventKinds.
enum class EventKind : std::size_t { Bounce, Exit, Slide, Lift, Rest, Collide, Roll, Reverse };

constexpr bool is(const Event& event, EventKind kind) {
    return event.kind == static_cast<std::size_t>(kind);
}

} // namespace bouncelab::arena
