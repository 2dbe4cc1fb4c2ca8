// Free flight and impacts, written once for every kind of number V: a double, a dual number, a long float or
// a vector. Only + − × ÷ √ and comparisons are used, and no lane affects another, so a ball gets
// the same bits at any vector width. Highway includes this file once for each instruction set.
//
// The bowl is convex and a flight is concave, so between the walls a ball's height above the bowl is a
// concave function of time. It therefore falls through 0 just once, and what the ball meets first can be
// told without finding that root: the ceiling if it gets there before the wall, else the wall if it arrives
// above the rim, else the bowl.

#include "core/systems/bowl/ball.h"

#if defined(BOUNCELAB_BOWL_FLIGHT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BOUNCELAB_BOWL_FLIGHT_INL_H
#undef BOUNCELAB_BOWL_FLIGHT_INL_H
#else
#define BOUNCELAB_BOWL_FLIGHT_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

template <class V>
using MaskOf = decltype(std::declval<V>() < std::declval<V>());

template <class V>
HWY_INLINE V least(const V& a, const V& b) {
    return select(a < b, a, b);
}

template <class V>
HWY_INLINE V positivePart(const V& a) {
    return zeroIf(a < 0.0, a);
}

template <class V>
HWY_INLINE V signOf(const V& a) {
    return select(a < 0.0, V(-1.0), select(a > 0.0, V(1.0), V(0.0)));
}

/// The length of a step, scaled on the way so that the squares of tiny spacings do not underflow.
template <class V>
HWY_INLINE V lengthOf(const V& dx, const V& dy) {
    const V x = dx * 0x1p450;
    const V y = dy * 0x1p450;
    return root(x * x + y * y) * 0x1p-450;
}

#include "core/math/split_time-inl.h"

template <class V, class Real>
HWY_INLINE Kinematics<V> flown(const Vessel<Real>& vessel, const Kinematics<V>& m, const V& t) {
    const V lost = t * vessel.halfGravity;
    const V meanRise = m.vy - lost;
    return {m.x + m.vx * t, m.y + meanRise * t, m.vx, meanRise - lost};
}

/// The later root of gap + rate·t − pull·t², without cancellation. Infinite if the gap never closes.
template <class V>
HWY_INLINE V fallTime(const V& gap, const V& rate, const V& pull) {
    const V twicePull = pull + pull;
    const V twiceGap = gap + gap;
    const V sum = magnitude(rate) + root(positivePart(rate * rate + twicePull * twiceGap));
    const auto opening = rate > 0.0;
    const V time = select(opening, sum, twiceGap) / select(opening, twicePull, sum);
    return select(sum > 0.0, time, zeroIf(pull > 0.0, V(never)));
}

/// When rate·t − pull·t² first passes `gap`, which is not negative. Infinite if it never does.
template <class V>
HWY_INLINE V riseTime(const V& gap, const V& rate, const V& pull) {
    const V twiceGap = gap + gap;
    const V arrivalSquared = rate * rate - (pull + pull) * twiceGap;
    const auto arrives = rate > 0.0 && arrivalSquared > 0.0;
    if (!any(arrives)) {
        return V(never);
    }
    return select(arrives, twiceGap / (rate + root(magnitude(arrivalSquared))), V(never));
}

template <class V, class Real>
HWY_INLINE V wallTime(const Vessel<Real>& vessel, const Kinematics<V>& m) {
    const V speed = magnitude(m.vx);
    const V way = positivePart(select(m.vx < 0.0, m.x, -m.x) + vessel.radius);
    return select(speed > 0.0, way / speed, V(never));
}

template <class V>
struct Direction {
    V x;
    V y;
};

/// The bowl's inward normal, of no particular length.
template <class V, class Real>
HWY_INLINE Direction<V> normalAt(const Vessel<Real>& vessel, const Kinematics<V>& m, const V& face) {
    if (vessel.shape == Shape::Wedge) {
        return {-(face * vessel.slope), V(1.0)};
    }
    return {-(m.x * vessel.k), vessel.round ? V(vessel.depth) - m.y : V(vessel.depth)};
}

/// Which surface a ball meets; none at the start.
template <class V>
struct Contact {
    MaskOf<V> bowl;
    MaskOf<V> wall;
    MaskOf<V> ceiling;
    V face; ///< As Ball::face.
};

template <Reach Top = Reach::Ceiling, class V, class Real>
HWY_INLINE Kinematics<V> rebounded(const Vessel<Real>& vessel, const Kinematics<V>& m,
                                   const Contact<V>& contact) {
    // On a circle or a wedge |n|² is nearly the same at each bounce, and so would be its rounding error,
    // which would make the energy drift. A length that varies leaves only a random walk.
    const Direction<V> normal = normalAt(vessel, m, contact.face);
    const V length = magnitude(m.vy) + vessel.faintSpeed;
    const Direction<V> n{normal.x * length, normal.y * length};
    const V approach = m.vx * n.x + m.vy * n.y;
    const V push =
        zeroUnless(contact.bowl && approach < 0.0, approach * vessel.kick / (n.x * n.x + n.y * n.y));
    Kinematics<V> after{m.x, m.y, m.vx - push * n.x, m.vy - push * n.y};
    if constexpr (Top >= Reach::Walls) {
        after.x = select(contact.wall, select(m.vx < 0.0, V(-vessel.radius), V(vessel.radius)), m.x);
        after.vx = select(contact.wall, V(m.vx * -vessel.restitution), after.vx);
    }
    if constexpr (Top == Reach::Ceiling) {
        after.y = select(contact.ceiling, V(vessel.ceiling), m.y);
        after.vy = select(contact.ceiling, V(magnitude(m.vy) * -vessel.restitution), after.vy);
    }
    return after;
}

/// The end of a flight. Where it is not `sure`, solver.h takes a closer look.
template <class V>
struct Forecast {
    V wait;
    Contact<V> contact;
    MaskOf<V> sure;
};

/// When a flight meets y = bend·x². A grazing start counts as exactly on it, as rounding would swamp its hop.
template <class V, class Real>
HWY_INLINE V parabolaTime(const Vessel<Real>& vessel, const Kinematics<V>& m, const MaskOf<V>& onIt,
                          V& rate) {
    const V lean = m.x * vessel.bend;
    const V gap = m.y - lean * m.x;
    const V pull = m.vx * m.vx * vessel.bend + vessel.halfGravity;
    rate = m.vy - (lean + lean) * m.vx;
    const auto steep = rate * rate > pull * vessel.shallowGap;
    return fallTime(select(onIt, zeroUnless(steep, gap), positivePart(gap)), rate, pull);
}

/// One step of Halley's method on the ellipse's quartic, which is evaluated from the position at time t.
template <class V>
struct HalleyStep {
    template <class Real>
    HWY_INLINE HalleyStep(const Vessel<Real>& vessel, const Kinematics<V>& start, const V& t)
        : at(flown(vessel, start, t)) {
        const V kx = at.x * vessel.k;
        const V belowRim = V(vessel.depth) - at.y;
        const V value = kx * at.x - at.y * (belowRim + vessel.depth);
        slope = kx * at.vx - belowRim * at.vy;
        curvature = at.vx * at.vx * vessel.k + at.vy * at.vy + belowRim * vessel.gravity;
        const V twice = slope + slope;
        back = value * twice / (twice * twice - value * curvature);
    }

    Kinematics<V> at;
    V slope;     ///< F′/2.
    V curvature; ///< F″/2.
    V back;      ///< What to take from t.
};

/// Refines `t` to the time of impact on the ellipse, in the lanes that are `wanted`. After a guess, the first
/// step settles 99 flights in 100. Returns where the root is found: steep, and below the rim.
template <class V, class Real>
HWY_INLINE MaskOf<V> convergeOnEllipse(const Vessel<Real>& vessel, const Kinematics<V>& m, MaskOf<V> wanted,
                                       V& t) {
    constexpr int mostSteps = 7;
    MaskOf<V> found = V(0.0) < 0.0;
    for (int count = 0; count < mostSteps && any(wanted); ++count) {
        const HalleyStep<V> step(vessel, m, t);
        const V pace = magnitude(step.slope);
        // What is left of F after the step, and what may be, both times the slope.
        const V left = magnitude(V(step.back * step.back * step.back)) *
                       (step.curvature * step.curvature + magnitude(step.at.vy) * pace * vessel.gravity);
        const V allowed = pace * vessel.tolerance;
        t = t - zeroUnless(wanted, step.back);
        found =
            found || (wanted && left <= allowed && step.slope * pace > step.curvature * vessel.shallowGap &&
                      step.at.y - step.at.vy * step.back < vessel.depth);
        wanted = wanted && left > allowed;
    }
    return found && t > 0.0;
}

/// When a flight meets the wedge, and on which face. `rate` is for the face that it leaves.
template <class V, class Real>
HWY_INLINE V wedgeTime(const Vessel<Real>& vessel, const Kinematics<V>& m, const MaskOf<V>& onIt, V& face,
                       V& rate) {
    const V height = m.x * vessel.slope;
    const V climb = m.vx * vessel.slope;
    const V pull(vessel.halfGravity);
    const V right = fallTime(zeroIf(onIt && face >= 0.0, positivePart(m.y - height)), m.vy - climb, pull);
    const V left = fallTime(zeroIf(onIt && face <= 0.0, positivePart(m.y + height)), m.vy + climb, pull);
    rate = m.vy - face * climb;
    face = select(right < left, V(1.0), select(left < right, V(-1.0), signOf(m.vx)));
    return least(right, left);
}

/// The next impact of a ball that has just left the surface `from`. The time of one on an ellipse is left
/// open, and is not sure.
template <Reach Top = Reach::Ceiling, class V, class Real>
HWY_INLINE Forecast<V> roughForecast(const Vessel<Real>& vessel, const Kinematics<V>& m,
                                     const Contact<V>& from) {
    const V toWall = wallTime(vessel, m);
    V face = from.face;
    V rate(0.0);
    V toBowl(0.0);
    V wait = toWall;
    if (!vessel.round) {
        toBowl = vessel.shape == Shape::Wedge ? wedgeTime(vessel, m, from.bowl, face, rate)
                                              : parabolaTime(vessel, m, from.bowl, rate);
        wait = least(toBowl, toWall);
    }
    MaskOf<V> wall = V(0.0) < 0.0;
    MaskOf<V> ceiling = wall;
    if constexpr (Top >= Reach::Walls) {
        wall = vessel.round ? flown(vessel, m, toWall).y >= vessel.depth : toWall < toBowl;
    }
    if constexpr (Top == Reach::Ceiling) {
        const V toCeiling = riseTime(positivePart(V(vessel.ceiling) - m.y), m.vy, V(vessel.halfGravity));
        ceiling = toCeiling <= toWall && toCeiling < never;
        wall = wall && !ceiling;
        wait = select(ceiling, toCeiling, wait);
    }
    const auto bowl = !(ceiling || wall);
    if (vessel.round) {
        return {wait, {bowl, wall, ceiling, face}, !bowl};
    }
    const auto inCorner = m.y <= vessel.faintHeight || m.y >= vessel.ceiling - vessel.faintHeight;
    return {wait, {bowl, wall, ceiling, face}, !(from.bowl && (rate <= vessel.faintRise || inCorner))};
}

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
