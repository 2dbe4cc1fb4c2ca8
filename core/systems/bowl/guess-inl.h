// When a flight meets the ellipse, to about six digits, which one step in full precision then completes. F is
// a float or a vector of them, which holds twice as many balls as one of doubles. The rules of flight-inl.h
// hold.

#include "core/systems/bowl/ball.h"

#if defined(BOUNCELAB_BOWL_GUESS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BOUNCELAB_BOWL_GUESS_INL_H
#undef BOUNCELAB_BOWL_GUESS_INL_H
#else
#define BOUNCELAB_BOWL_GUESS_INL_H
#endif

#include "core/systems/bowl/flight-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

/// Of Halley's method, after firstGuess().
inline constexpr int guessingSteps = 2;

template <class F, class Unit>
HWY_INLINE Kinematics<F> inUnits(const GuessUnits<Unit>& units, const Kinematics<F>& m) {
    return {m.x * units.inverse.x, m.y * units.inverse.y, m.vx * units.inverse.vx, m.vy * units.inverse.vy};
}

/// When it meets a wall, or the parabola y = x²/2 that hugs the bowl from below.
template <class F, class Unit>
HWY_INLINE F firstGuess(const GuessUnits<Unit>& units, const Kinematics<F>& m) {
    const F rate = m.vy - m.x * m.vx;
    const F pull = m.vx * m.vx + units.gravity;
    const F toParabola = (rate + root(magnitude(F(rate * rate + pull * (m.y + m.y - m.x * m.x))))) / pull;
    return least(F((select(m.vx < 0.0F, m.x, F(-m.x)) + 1.0F) / magnitude(m.vx)), toParabola);
}

/// As HalleyStep.
template <class F, class Unit>
HWY_INLINE F betterGuess(const GuessUnits<Unit>& units, const Kinematics<F>& m, const F& t) {
    const F lost = t * (units.gravity * 0.5F);
    const F meanRise = m.vy - lost;
    const F x = m.x + m.vx * t;
    const F y = m.y + meanRise * t;
    const F aboveRim = y - 1.0F;
    const F value = x * x + y * (aboveRim - 1.0F);
    const F rise = meanRise - lost;
    const F slope = x * m.vx + aboveRim * rise;
    const F curvature = m.vx * m.vx + rise * rise - aboveRim * units.gravity;
    const F twice = slope + slope;
    return t - value * twice / (twice * twice - value * curvature);
}

/// All of the above, from and in metres and seconds.
template <class F>
HWY_INLINE F guessedWait(const GuessUnits<F>& units, const Kinematics<F>& motion) {
    const Kinematics<F> m = inUnits(units, motion);
    F t = firstGuess(units, m);
    for (int step = 0; step < guessingSteps; ++step) {
        t = betterGuess(units, m, t);
    }
    return t * units.time;
}

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
