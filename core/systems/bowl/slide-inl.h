// A slide along a curved bowl as a Taylor series, for every kind of number V, under the rules of
// flight-inl.h.

#include "core/systems/bowl/ball.h"

#include <array>

#if defined(BOUNCELAB_BOWL_SLIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BOUNCELAB_BOWL_SLIDE_INL_H
#undef BOUNCELAB_BOWL_SLIDE_INL_H
#else
#define BOUNCELAB_BOWL_SLIDE_INL_H
#endif

#include "core/systems/bowl/flight-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

/// One step. The velocity is ω·T with the tangent T = (depth − q·y, k·x), which keeps F as it is whatever ω
/// does. With twist = (k − q)·ω·Tx·Ty, |T|² grows by 2·twist, and conservation of energy gives
/// ω′ = −(g·Ty + ω·twist)/|T|². A circle has no twist.
template <class V, class Real>
class CurvedSlide {
public:
    static constexpr std::size_t terms = 12 + std::numeric_limits<Plain<Real>>::digits / 6;
    using Terms = std::array<V, terms>;
    /// Enough to choose a step by.
    using Rough = decltype(rough(std::declval<V>()));

    CurvedSlide(const Vessel<Real>& vessel, const Kinematics<V>& start) : vessel_(vessel), start_(start) {
        restart(start);
    }

    void restart(const Kinematics<V>& start) {
        start_ = start;
        const double q = vessel_.round ? 1 : 0;
        const Real oval = vessel_.k - q;
        const bool twists = magnitude(oval) > 0.0;
        tx_[0] = V(vessel_.depth) - start.y * q;
        ty_[0] = start.x * vessel_.k;
        squared_[0] = tx_[0] * tx_[0] + ty_[0] * ty_[0];
        const V omega = (start.vx * tx_[0] + start.vy * ty_[0]) / squared_[0];

        // Counting time in a unit near the step keeps the terms near 1 at any scale.
        const double k = rough(vessel_.k);
        const Rough squared = rough(squared_[0]);
        const Rough turn =
            rough(omega * omega) * k * (Rough(rough(vessel_.depth * vessel_.depth) * k) / squared + 1.0);
        const Rough rate = root(Rough(rough(vessel_.gravity) * (k + q)) / root(squared) + turn);
        moves_ = rate > 1e-150;
        pace_ = powerOfTwoBelow(select(moves_, rate, Rough(1.0)));
        const Rough unit = Rough(1.0) / pace_;

        const V gravity = V(vessel_.gravity) * unit * unit;
        omega_[0] = omega * unit;
        for (std::size_t n = 0; n + 1 < terms; ++n) {
            const Real share = Real(1.0) / Real(static_cast<double>(n + 1));
            // On a parabola Tx is constant.
            const V speedY = productOf(omega_, ty_, n);
            speedX_[n] = vessel_.round ? productOf(omega_, tx_, n) : V(omega_[n] * tx_[0]);
            V force = ty_[n] * gravity;
            if (twists) {
                const V twist = vessel_.round ? productOf(speedX_, ty_, n) : V(speedY * tx_[0]);
                for (std::size_t j = 0; j < n; ++j) {
                    force = force + (twist_[j] * omega_[n - j] - slowing_[j] * squared_[n - j]);
                }
                twist_[n] = twist * oval;
                force = force + twist_[n] * omega_[0];
                squared_[n + 1] = twist_[n] * (share + share);
            }
            slowing_[n] = force / squared_[0];
            dx_[n + 1] = speedX_[n] * share;
            dy_[n + 1] = speedY * share;
            omega_[n + 1] = slowing_[n] * -share;
            tx_[n + 1] = dy_[n + 1] * -q;
            ty_[n + 1] = dx_[n + 1] * vessel_.k;
        }
    }

    [[nodiscard]] Kinematics<V> after(const V& time) const {
        const V s = time * pace_;
        V dx = dx_.back();
        V rise = dy_.back();
        V omega = omega_.back();
        for (std::size_t n = terms - 1; n-- > 0;) {
            dx = dx * s + dx_[n];
            rise = rise * s + dy_[n];
            omega = omega * s + omega_[n];
        }
        omega = omega * pace_;
        const V x = start_.x + dx;
        const V tangentX = vessel_.round ? V((V(vessel_.depth) - start_.y) - rise) : V(vessel_.depth);
        return {select(moves_, x, start_.x), select(moves_, V(start_.y + rise), start_.y),
                select(moves_, V(omega * tangentX), start_.vx),
                select(moves_, V(omega * x * vessel_.k), start_.vy)};
    }

    /// The longest step of up to one unit, with three leading bits, over which the last terms are rounding
    /// error.
    [[nodiscard]] Rough step() const {
        Rough step(1.0);
        for (auto tooLong = isTooLong(step); any(tooLong); tooLong = isTooLong(step)) {
            step = select(tooLong, Rough(step * 0.5), step);
        }
        const Rough whole = step;
        for (const double bit : {0.5, 0.25}) {
            const Rough longer = step + whole * bit;
            step = select(isTooLong(longer) || longer > 1.0, step, longer);
        }
        return step;
    }

    /// False only if the ball is sure to stay below the rim.
    [[nodiscard]] MaskOf<Rough> mayReachRim(const Rough& step) const {
        Rough most(0.0);
        for (std::size_t n = terms - 1; n > 0; --n) {
            most = (most + magnitude(rough(dy_[n]))) * step;
        }
        return moves_ && most * 1.001 >= rough(V(vessel_.depth) - start_.y);
    }

    /// Infinite for a ball that stays where it is.
    [[nodiscard]] V secondsIn(const V& units) const { return select(moves_, V(units / pace_), V(never)); }
    [[nodiscard]] const Terms& rise() const { return dy_; }

private:
    /// productTerm() of taylor_series.h, compiled for this instruction set.
    static HWY_INLINE V productOf(const Terms& a, const Terms& b, std::size_t n) {
        V sum = a[0] * b[n];
        for (std::size_t j = 1; j <= n; ++j) {
            sum = sum + a[j] * b[n - j];
        }
        return sum;
    }

    /// Symmetry can empty every other term, and from the rim the first three.
    [[nodiscard]] HWY_INLINE MaskOf<Rough> isTooLong(const Rough& step) const {
        Rough power(1.0);
        Rough square = step;
        for (std::size_t exponent = terms - 2; exponent > 0; exponent /= 2) {
            power = exponent % 2 == 1 ? power * square : power;
            square = square * square;
        }
        MaskOf<Rough> tooLong = Rough(0.0) < 0.0;
        for (const Terms* series : {&dx_, &dy_, &omega_}) {
            Rough lead(0.0);
            for (std::size_t n = 5; n-- > 0;) {
                lead = lead * step + magnitude(rough((*series)[n]));
            }
            const Rough tail =
                magnitude(rough(series->back())) * step + magnitude(rough((*series)[terms - 2]));
            tooLong = tooLong || tail * power > lead * roundingOf<Real>();
        }
        return tooLong;
    }

    const Vessel<Real>& vessel_;
    Kinematics<V> start_;
    MaskOf<Rough> moves_{};
    Rough pace_{}; ///< Units of time in a second.
    Terms dx_{};
    Terms dy_{};
    Terms omega_{};
    // Only restart() needs these, but a vector is cleared when it is made, which is slow.
    Terms tx_{};
    Terms ty_{};
    Terms speedX_{};
    Terms twist_{};
    Terms squared_{};
    Terms slowing_{};
};

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
