#pragma once

#include "core/math/split_time.h"
#include "core/systems/bowl/scalars.h"
#include "core/systems/bowl/setup.h"

#include <algorithm>
#include <cstdint>

namespace bouncelab::bowl {

/// What a ball does when its present stretch of motion ends. The order matters: see the tests below.
enum class Next : std::uint8_t {
    Start, ///< Nothing is planned yet.
    Bowl,
    Wall,
    Ceiling,
    Touch, ///< As Start, on the surface.
    Jam,   ///< Comes to rest in the wedge's tip.
    Pinch, ///< Stops in the corner of rim and ceiling, and slides from there.
    Slide,
    Step, ///< A step of the slide's series ends.
    LiftAtRim,
    LiftAtTip,
    JamFromSlide,
    Nothing,
};

/// For the lane of a vector.
constexpr double codeOf(Next next) {
    return static_cast<double>(next);
}

/// Whether the vector kernel can handle it.
constexpr bool isRoutine(Next next) {
    return next <= Next::Ceiling;
}

constexpr bool isFlyingUntil(Next next) {
    return next <= Next::Slide;
}

/// What a step takes from a budget. A slide's series costs far more than a bounce.
constexpr Budget costOf(Next next) {
    return next == Next::Step || next == Next::Slide ? 64 : 1;
}

/// The highest part of the vessel that balls have the energy for. Knowing it saves work, and changes no bit.
enum class Reach { Bowl, Walls, Ceiling };

/// A position and a velocity.
template <class V>
struct Kinematics {
    V x;
    V y;
    V vx;
    V vy;
};

/// A ball as it was at its last event, with what comes next.
template <class Real>
struct Ball {
    Kinematics<Real> motion;
    SplitTime<Real> since;
    Real wait; ///< From the last event to the next; may be infinite.
    Next next = Next::Start;
    std::int8_t face = 0; ///< The wedge's face that is met or slid on: −1, 1, or 0 for the tip.

    [[nodiscard]] Real due() const { return since.time + (since.remainder + wait); }
};

/// Units in which an ellipse is the circle x² + y² − 2y = 0, and a flight is within the range of a float.
template <class Single>
struct GuessUnits {
    Kinematics<Single> inverse;
    Single time; ///< In seconds.
    Single gravity;
};

/// The unit of time is a power of two, so the start's speed, which it follows, changes no bit of a guess.
inline GuessUnits<float> guessUnitsOf(const Setup& setup) {
    const double tick = powerOfTwoBelow(std::clamp(setup.depth / setup.topSpeed(), 1e-30, 1e30));
    const auto single = [](double number) { return static_cast<float>(number); };
    return {{single(1 / setup.radius), single(1 / setup.depth), single(tick / setup.radius),
             single(tick / setup.depth)},
            single(tick),
            single(setup.gravity * tick * tick / setup.depth)};
}

/// The bowl, its walls and its gravity, in one number type. A curved bowl is F = k·x² + q·y² − 2·depth·y = 0,
/// with F < 0 inside; q is 1 for an ellipse and 0 for a parabola.
template <class Real>
struct Vessel {
    Shape shape;
    bool round; ///< A circle or an ellipse.
    Real radius;
    Real depth;
    Real ceiling;
    Real gravity;
    Real halfGravity;
    Real restitution;
    Real kick;  ///< 1 + restitution.
    Real slope; ///< Of the wedge.
    Real k;
    Real bend; ///< y = bend·x² is the parabola.
    GuessUnits<float> guessing;

    Real faintSpeed;  ///< A rebound this slow is no rebound: the hop would be far below rounding.
    Real faintHeight; ///< This close to a corner is in it.
    Real faintRise;   ///< The most that the height above the surface can grow in a second at faintSpeed.
    Real shallowGap;  ///< A flight that gets no further from the surface (in F, if round) is grazing.
    Real tolerance;   ///< The rounding error of F.
};

template <class Real>
Vessel<Real> vesselOf(const Setup& setup) {
    const double rounding = roundingOf<Real>();
    const double faint = std::sqrt(rounding) * std::sqrt(std::sqrt(rounding));
    const double size = std::min(setup.depth, setup.reach());
    const double gap = setup.isRound() ? setup.depth * size : size;
    const Real depth = setup.depth;
    const Real slope = depth / Real(setup.radius);
    const Real k = slope * slope * (setup.isRound() ? 1.0 : 2.0);
    const Real faintSpeed = faint * setup.topSpeed();
    return {.shape = setup.shape,
            .round = setup.isRound(),
            .radius = setup.radius,
            .depth = depth,
            .ceiling = setup.ceiling,
            .gravity = setup.gravity,
            .halfGravity = Real(setup.gravity) * 0.5,
            .restitution = setup.restitution,
            .kick = Real(setup.restitution) + 1.0,
            .slope = slope,
            .k = k,
            .bend = k / (depth * 2.0),
            .guessing = guessUnitsOf(setup),
            .faintSpeed = faintSpeed,
            .faintHeight = faint * size,
            .faintRise = faintSpeed * (1.0 + 2 * setup.depth / setup.radius),
            .shallowGap = 1e-6 * gap,
            .tolerance = rounding * gap};
}

template <class Real>
Ball<Real> ballAtStart(const Setup& setup, const Real& x) {
    const bool touches = setup.clearance({static_cast<double>(x), setup.height}) <= 1;
    return {{x, Real(setup.height), Real(setup.vx), Real(setup.vy)},
            {Real(0.0), Real(0.0)},
            Real(0.0),
            touches ? Next::Touch : Next::Start};
}

template <class Real>
Sample sampleOf(const Vessel<Real>& vessel, const Kinematics<Real>& m, double t) {
    return {t,
            {static_cast<double>(m.x), static_cast<double>(m.y), static_cast<double>(m.vx),
             static_cast<double>(m.vy)},
            {.kinetic = static_cast<double>((m.vx * m.vx + m.vy * m.vy) * 0.5),
             .gravitational = static_cast<double>(vessel.gravity * m.y)}};
}

} // namespace bouncelab::bowl
