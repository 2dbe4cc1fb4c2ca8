#pragma once

#include "core/measure/curve_fit.h"

#include <cmath>

namespace bouncelab {

/// A mass on a linear spring, with viscous damping and dry friction.
struct FittedSwing {
    /// The state is that at time 0. Squared is ω² of the damped swing, which is negative past critical
    /// damping. Friction is the stretch whose pull equals it.
    enum Index { Squared, Damping, Rest, Stretch, Velocity, Friction };

    double origin = 0;  ///< The measured time that counts as 0. By then the mass is surely free.
    CurveFamily family; ///< With all but the friction free.
    Values values;      ///< Empty if nothing swings.
    double misfit = HUGE_VAL;
};

/// A swing without friction that is close enough to start a fit from.
FittedSwing findSwing(Points measured);

/// The longest stretch that one swing describes, found outward from within the points, so that jolts at
/// either end do not mislead. Empty if there is none.
Points freeSwingIn(Points measured);

} // namespace bouncelab
