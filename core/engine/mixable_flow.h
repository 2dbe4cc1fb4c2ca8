#pragma once

#include "core/engine/chaos.h"

namespace bouncelab {

/// A tangent flow whose deviation can be changed at any time. A system needs one if deviations line up within
/// a single cycle of its drive, which is the soonest that a run can start again.
class MixableFlow : public TangentFlow {
public:
    /// Takes `share` times the direction of `other` from its own, and leaves the body's path as it is. Both
    /// must have followed the same body to the same time.
    virtual void subtract(const MixableFlow& other, double share) = 0;
};

} // namespace bouncelab
