#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// An impact is an event that the bounce table lists, or at which the velocity jumps.
/// `log` may be null; otherwise the event is added to it.
inline bool isImpact(const Event& event, BounceLog* log) {
    return (log != nullptr && log->add(event)) || event.before.state != event.after.state;
}

} // namespace bouncelab
