#pragma once

// A ball that slides without friction. The bowl is convex, so it presses on the ball all the way to the rim:
// only there, or at the wedge's tip, can a slide end.

#include "core/math/event_finder.h"
#include "core/math/taylor_series.h"
#include "core/systems/bowl/corners.h"
#include "core/systems/bowl/flight-inl.h"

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

/// One Taylor step along a curved bowl. The velocity is ω·T with the tangent T = (depth − q·y, k·x), which
/// keeps F as it is whatever ω does. Conservation of energy gives ω′ = −Ty·(g + (k − q)·ω²·Tx)/|T|².
template <class Real>
class CurvedSlide {
public:
    CurvedSlide(const Vessel<Real>& vessel, const Kinematics<Real>& start) : vessel_(vessel), start_(start) {
        const double q = vessel.round ? 1 : 0;
        Terms tx{vessel.depth - start.y * q};
        Terms ty{start.x * vessel.k};
        Terms squared{tx[0] * tx[0] + ty[0] * ty[0]};
        const Real omega = (start.vx * tx[0] + start.vy * ty[0]) / squared[0];

        // Counting time in a unit near the step keeps the terms near 1 at any scale.
        const auto number = [](const Real& value) { return static_cast<double>(value); };
        const double k = number(vessel.k);
        const double turn =
            number(omega * omega) * k * (1 + number(vessel.depth * vessel.depth / squared[0]) * k);
        const double fall = number(vessel.gravity) * (k + q) / std::sqrt(number(squared[0]));
        const double rate = std::sqrt(fall + turn);
        if (!(rate > 1e-150)) {
            return;
        }
        unit_ = std::ldexp(1.0, -std::ilogb(rate));

        const Real gravity = vessel.gravity * unit_ * unit_;
        Terms speedX{};
        Terms drive{};
        Terms slowing{};
        omega_[0] = omega * unit_;
        for (std::size_t n = 0; n + 1 < terms; ++n) {
            speedX[n] = productTerm(omega_, tx, n);
            drive[n] = productTerm(omega_, speedX, n) * (vessel.k - q) + (n == 0 ? gravity : Real(0.0));
            squared[n] = productTerm(tx, tx, n) + productTerm(ty, ty, n);
            slowing[n] = quotientTerm(productTerm(ty, drive, n), squared, slowing, n);
            const Real share = Real(1.0) / Real(static_cast<double>(n + 1));
            dx_[n + 1] = speedX[n] * share;
            dy_[n + 1] = productTerm(omega_, ty, n) * share;
            omega_[n + 1] = -slowing[n] * share;
            tx[n + 1] = dy_[n + 1] * -q;
            ty[n + 1] = dx_[n + 1] * vessel.k;
        }
    }

    [[nodiscard]] Kinematics<Real> after(const Real& time) const {
        if (unit_ == 0) {
            return start_;
        }
        const Real s = time / unit_;
        const Real x = start_.x + valueAt(dx_, s);
        const Real rise = valueAt(dy_, s);
        const Real omega = valueAt(omega_, s) / unit_;
        const Real tangentX = vessel_.round ? (vessel_.depth - start_.y) - rise : vessel_.depth;
        return {x, start_.y + rise, omega * tangentX, omega * x * vessel_.k};
    }

    /// Sets the ball to wait for the end of this step, or for the rim if that comes first.
    void plan(Ball<Real>& ball) const {
        ball.next = Next::Step;
        ball.wait = never;
        if (unit_ == 0) {
            return;
        }
        double step = 1;
        for (const Terms* series : {&dx_, &dy_, &omega_}) {
            step = std::min(step, stepSize(*series, 0, roundingOf<Real>()));
        }
        // Three leading bits are enough, and are the same with any library's pow().
        const int exponent = std::ilogb(step) - 2;
        step = std::ldexp(std::floor(std::ldexp(step, -exponent)), exponent);

        Terms belowRim;
        std::ranges::transform(dy_, belowRim.begin(), [](const Real& term) { return Real(-term); });
        belowRim[0] = vessel_.depth - start_.y;
        const std::optional<Real> lift = crossingOf(belowRim, Plain<Real>(step));
        ball.next = lift ? Next::LiftAtRim : Next::Step;
        ball.wait = lift.value_or(Real(step)) * unit_;
    }

private:
    static constexpr std::size_t terms = 12 + std::numeric_limits<Plain<Real>>::digits / 6;
    using Terms = Series<Real, terms>;

    const Vessel<Real>& vessel_;
    Kinematics<Real> start_;
    double unit_ = 0; ///< Seconds; 0 if the ball stays where it is.
    Terms dx_{};
    Terms dy_{};
    Terms omega_{};
};

/// Half the acceleration towards the axis of a ball on the wedge.
template <class Real>
Real wedgePull(const Vessel<Real>& vessel) {
    return vessel.halfGravity * vessel.slope / (vessel.slope * vessel.slope + 1.0);
}

template <class Real>
Kinematics<Real> slid(const Vessel<Real>& vessel, const Ball<Real>& ball, const Real& time) {
    const Kinematics<Real>& m = ball.motion;
    if (vessel.shape != Shape::Wedge) {
        return CurvedSlide<Real>(vessel, m).after(time);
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
        CurvedSlide<Real>(vessel, ball.motion).plan(ball);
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
