#pragma once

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

template <class V>
struct Motion {
    V x;
    V y;
    V vx;
    V vy;
};

/// A time as the sum of two numbers, so that short flights still count after a long run.
template <class V>
struct Clock {
    V time;
    V remainder;
};

/// A ball as it was at its last event, with what comes next.
template <class Real>
struct Ball {
    Motion<Real> motion;
    Clock<Real> clock;
    Real wait; ///< From the clock to the next event; may be infinite.
    Next next = Next::Start;
    std::int8_t face = 0; ///< The wedge's face that is met or slid on: −1, 1, or 0 for the tip.

    [[nodiscard]] Real due() const { return clock.time + (clock.remainder + wait); }
};

/// The constants of the motion. A curved bowl is F = k·x² + q·y² − 2·depth·y = 0, with F < 0 inside;
/// q is 1 for an ellipse and 0 for a parabola.
template <class Real>
struct Room {
    explicit Room(const Setup& setup)
        : shape(setup.shape), round(setup.isRound()), radius(setup.radius), depth(setup.depth),
          ceiling(setup.ceiling), gravity(setup.gravity), halfGravity(gravity * 0.5),
          restitution(setup.restitution), kick(restitution + 1.0), slope(depth / radius),
          k(slope * slope * (round ? 1.0 : 2.0)), bend(k / (depth * 2.0)) {
        const double rounding = roundingOf<Real>();
        const double faint = std::sqrt(rounding) * std::sqrt(std::sqrt(rounding));
        const double size = std::min(setup.depth, setup.reach());
        faintSpeed = faint * setup.topSpeed();
        faintHeight = faint * size;
        faintRise = faintSpeed * (1.0 + 2 * setup.depth / setup.radius);
        const double gap = round ? setup.depth * size : size;
        shallowGap = 1e-6 * gap;
        tolerance = rounding * gap;
    }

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
    Real bend; ///< y = bend·x² is the parabola, or the parabola that hugs the ellipse from below.

    Real faintSpeed;  ///< A rebound this slow is no rebound: the hop would be far below rounding.
    Real faintHeight; ///< This close to a corner is in it.
    Real faintRise;   ///< The most that the height above the surface can grow in a second at faintSpeed.
    Real shallowGap;  ///< A flight that gets no further from the surface (in F, if round) is grazing.
    Real tolerance;   ///< The rounding error of F.
};

template <class Real>
Ball<Real> ballAtStart(const Setup& setup, const Real& x) {
    const bool touches = setup.clearance({static_cast<double>(x), setup.height}) <= 1;
    return {{x, Real(setup.height), Real(setup.vx), Real(setup.vy)},
            {Real(0.0), Real(0.0)},
            Real(0.0),
            touches ? Next::Touch : Next::Start};
}

template <class Real>
Sample sampleOf(const Room<Real>& room, const Motion<Real>& m, double t) {
    return {t,
            {static_cast<double>(m.x), static_cast<double>(m.y), static_cast<double>(m.vx),
             static_cast<double>(m.vy)},
            {.kinetic = static_cast<double>((m.vx * m.vx + m.vy * m.vy) * 0.5),
             .gravitational = static_cast<double>(room.gravity * m.y)}};
}

} // namespace bouncelab::bowl
