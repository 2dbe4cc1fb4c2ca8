#pragma once

// A ball that slides without friction. The bowl is convex, so it presses on the ball all the way to the rim:
// only there, or at the wedge's tip, can a slide end.

#include "core/math/event_finder.h"
#include "core/math/taylor_series.h"
#include "core/systems/bowl/corners.h"
#include "core/systems/bowl/slide-inl.h"

namespace bouncelab::bowl {

/// The flight formulae as compiled for the instruction set that every machine has.
namespace flight = HWY_NAMESPACE;

/// As firstCrossing. For dual numbers the result varies as the root does.
template <class Real, std::size_t N>
std::optional<Real> crossingOf(const Series<Real, N>& guard, const Plain<Real>& limit) {
    Series<Plain<Real>, N> values;
    std::ranges::transform(guard, values.begin(), plain<Real>);
    std::optional<Plain<Real>> time = firstCrossing(values, limit);
    if constexpr (std::is_same_v<Real, Dual>) {
        if (const double slope = time ? slopeAt(values, *time) : 0; slope != 0) {
            return Dual(*time, -valueAt(guard, *time).change / slope);
        }
    }
    return time;
}

/// Sets the ball to wait for the end of a step, or for the rim if that comes first.
template <class Real>
void planCurvedSlide(const Vessel<Real>& vessel, Ball<Real>& ball) {
    const flight::CurvedSlide<Real, Real> slide(vessel, ball.motion);
    const double step = slide.step();
    std::optional<Real> lift;
    if (slide.mayReachRim(step)) {
        auto belowRim = slide.rise();
        std::ranges::transform(belowRim, belowRim.begin(), [](const Real& term) { return Real(-term); });
        belowRim[0] = vessel.depth - ball.motion.y;
        lift = crossingOf(belowRim, Plain<Real>(step));
    }
    ball.next = lift ? Next::LiftAtRim : Next::Step;
    ball.wait = slide.secondsIn(lift.value_or(Real(step)));
}

/// Half the acceleration towards the axis of a ball on the wedge.
template <class Real>
Real wedgePull(const Vessel<Real>& vessel) {
    return vessel.halfGravity * vessel.slope / (vessel.slope * vessel.slope + 1.0);
}

template <class Real>
Kinematics<Real> slid(const Vessel<Real>& vessel, const Ball<Real>& ball, const Real& time) {
    const Kinematics<Real>& m = ball.motion;
    if (vessel.shape != Shape::Wedge) {
        return flight::CurvedSlide<Real, Real>(vessel, m).after(time);
    }
    const double face = ball.face;
    const Real lost = wedgePull(vessel) * time * face;
    const Real dx = (m.vx - lost) * time;
    const Real vx = m.vx - lost - lost;
    return {m.x + dx, m.y + dx * vessel.slope * face, vx, vx * vessel.slope * face};
}

template <class Real>
void planSlide(const Vessel<Real>& vessel, Ball<Real>& ball) {
    if (vessel.shape != Shape::Wedge) {
        planCurvedSlide(vessel, ball);
        return;
    }
    const double face = ball.face;
    const Real out = ball.motion.x * face;
    const Real outSpeed = ball.motion.vx * face;
    ball.next = Next::LiftAtRim;
    ball.wait = flight::riseTime(flight::positivePart(vessel.radius - out), outSpeed, wedgePull(vessel));
    if (!(ball.wait < never)) {
        ball.wait = flight::fallTime(flight::positivePart(out), outSpeed, wedgePull(vessel));
        const bool spent = magnitude(outSpeed) * (vessel.slope + 1.0) <= vessel.faintSpeed &&
                           ball.motion.y <= vessel.faintHeight;
        const Kinematics<Real> downwards{Real(0.0), Real(0.0), Real(-face), -vessel.slope};
        ball.next = spent || jamsInTip(vessel, downwards, face) ? Next::JamFromSlide : Next::LiftAtTip;
    }
}

} // namespace bouncelab::bowl
