#pragma once

// In an acute corner an inelastic ball can hit the two sides endlessly in no time, and lose all its speed.
// Following that impact by impact would take for ever in a narrow corner, so it is recognised instead.

#include "core/systems/bowl/ball.h"

namespace bouncelab::bowl {

/// For an opening α, the speeds into the two sides in turn follow u₊ = (1 + e)·cos α·u − e·u₋. They stay
/// positive for ever if this has real growth factors and starts above the smaller one.
template <class Real>
bool jams(const Vessel<Real>& vessel, const Real& cosine, const Real& offOneSide, const Real& intoTheOther) {
    const Real sum = vessel.kick * cosine;
    const Real discriminant = sum * sum - vessel.restitution * 4.0;
    return sum >= 0.0 && discriminant >= 0.0 && intoTheOther * (sum + root(discriminant)) >= offOneSide * 2.0;
}

/// For a ball on the wedge's face `face`.
template <class Real>
bool jamsInTip(const Vessel<Real>& vessel, const Kinematics<Real>& m, double face) {
    const Real square = vessel.slope * vessel.slope;
    const Real climb = m.vx * vessel.slope * face;
    return vessel.shape == Shape::Wedge && m.y <= vessel.faintHeight &&
           jams<Real>(vessel, (square - 1.0) / (square + 1.0), m.vy - climb, -(m.vy + climb));
}

/// For a ball that leaves a parabola or wedge at `normalSpeed`, where a ceiling lies right on the rim.
template <class Real>
bool jamsUnderCeiling(const Vessel<Real>& vessel, const Kinematics<Real>& m, const Real& normalSpeed) {
    const Real slope = vessel.slope * (vessel.shape == Shape::Parabola ? 2.0 : 1.0);
    return !vessel.round && m.y >= vessel.ceiling - vessel.faintHeight &&
           jams<Real>(vessel, Real(1.0) / root(slope * slope + 1.0), normalSpeed, m.vy);
}

} // namespace bouncelab::bowl
