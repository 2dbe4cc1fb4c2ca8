#pragma once

// The whole life of one ball, in any precision. Routine flights use flight-inl.h, as the vector kernel does;
// grazing flights and lasting contact are handled only here.

#include "core/systems/bowl/guess-inl.h"
#include "core/systems/bowl/sliding.h"

#include <optional>

namespace bouncelab::bowl {

template <class Real>
flight::Contact<Real> contactOf(const Ball<Real>& ball) {
    return {ball.next == Next::Bowl, ball.next == Next::Wall, ball.next == Next::Ceiling,
            Real(static_cast<double>(ball.face))};
}

/// The speed away from the bowl.
template <class Real>
Real normalSpeed(const Vessel<Real>& vessel, const Kinematics<Real>& m, double face) {
    const auto n = flight::normalAt(vessel, m, Real(face));
    return (m.vx * n.x + m.vy * n.y) / root(n.x * n.x + n.y * n.y);
}

/// Plans any flight that is known to end on the ellipse, by isolating the root of F as a polynomial in time.
/// That keeps its relative accuracy for the shortest hop, since a start on the bowl is an exact root.
template <class Real>
void planGrazingFlight(const Vessel<Real>& vessel, Ball<Real>& ball, bool onBowl) {
    Kinematics<Real> m = ball.motion;
    const Real toWall = flight::wallTime(vessel, m);
    Real inside = onBowl ? Real(0.0) : m.y * (vessel.depth * 2.0 - m.y) - vessel.k * m.x * m.x;

    // The upper half of the ellipse is not there: skip to where the ball comes down through the rim's level.
    Real skipped(0.0);
    if (m.y >= vessel.depth || flight::riseTime(vessel.depth - m.y, m.vy, vessel.halfGravity) < toWall) {
        skipped = flight::fallTime(m.y - vessel.depth, m.vy, vessel.halfGravity);
        m = flight::flown(vessel, m, skipped);
        m.y = vessel.depth;
        inside = vessel.k * (vessel.radius - m.x) * (vessel.radius + m.x);
        if (!(skipped < never) || (inside <= 0.0 && magnitude(m.vx) <= vessel.faintSpeed)) {
            ball.next = Next::Slide; // Down the wall, which the bowl continues smoothly.
            ball.wait = skipped;
            return;
        }
    }

    const Real belowRim = vessel.depth - m.y;
    const Series<Real, 5> minusF{inside, (belowRim * m.vy - vessel.k * m.x * m.vx) * 2.0,
                                 -(vessel.k * m.vx * m.vx + m.vy * m.vy + vessel.gravity * belowRim),
                                 vessel.gravity * m.vy, -(vessel.halfGravity * vessel.halfGravity)};
    const Real limit = flight::least(flight::positivePart(toWall - skipped),
                                     flight::fallTime(m.y + vessel.depth, m.vy, vessel.halfGravity));
    const std::optional<Real> impact = limit < never ? crossingOf(minusF, plain(limit)) : std::nullopt;
    ball.next = impact ? Next::Bowl : Next::Wall;
    ball.wait = impact ? skipped + *impact : toWall;
    // At a very sharp bend the normal can turn by less than rounding shows, which also ends the hops.
    if (impact && onBowl && normalSpeed(vessel, flight::flown(vessel, ball.motion, ball.wait), 0) >= 0.0) {
        ball.next = Next::Slide;
    }
}

/// How a ball that has just hit the bowl stays on it, if it does.
template <class Real>
std::optional<Next> lastingContact(const Vessel<Real>& vessel, const Ball<Real>& ball) {
    const Real speed = normalSpeed(vessel, ball.motion, ball.face);
    if (speed <= vessel.faintSpeed) {
        return vessel.shape == Shape::Wedge && ball.face == 0 ? Next::Jam : Next::Slide;
    }
    if (jamsInTip(vessel, ball.motion, ball.face)) {
        return Next::Jam;
    }
    return jamsUnderCeiling(vessel, ball.motion, speed) ? std::optional(Next::Pinch) : std::nullopt;
}

/// Plans a flight from the surface that `ball.next` names.
template <class Real>
void planFlight(const Vessel<Real>& vessel, Ball<Real>& ball) {
    const flight::Contact<Real> from = contactOf(ball);
    flight::Forecast<Real> ahead = flight::roughForecast(vessel, ball.motion, from);
    if (vessel.round && ahead.contact.bowl) {
        const auto single = [](const Real& number) { return static_cast<float>(rough(number)); };
        const auto& [x, y, vx, vy] = ball.motion;
        ahead.wait =
            double{flight::guessedWait(vessel.guessing, {single(x), single(y), single(vx), single(vy)})};
        ahead.sure = flight::convergeOnEllipse(vessel, ball.motion, true, ahead.wait);
        if constexpr (std::is_same_v<Real, Dual>) {
            // The guess has no derivative, and only a step from the root itself gives that in full.
            const Dual further = ahead.wait - flight::HalleyStep<Dual>(vessel, ball.motion, ahead.wait).back;
            ahead.wait = varyingAs(plain(ahead.wait), further);
        }
    }
    if (const auto contact = !ahead.sure && from.bowl ? lastingContact(vessel, ball) : std::nullopt) {
        ball.next = *contact;
        ball.wait = 0.0;
    } else if (!ahead.sure && vessel.round) {
        planGrazingFlight(vessel, ball, from.bowl);
    } else {
        ball.next = ahead.contact.bowl ? Next::Bowl : (ahead.contact.wall ? Next::Wall : Next::Ceiling);
        ball.wait = ahead.wait;
        ball.face = static_cast<std::int8_t>(static_cast<double>(ahead.contact.face));
    }
}

template <class Real>
Kinematics<Real> motionAfter(const Vessel<Real>& vessel, const Ball<Real>& ball, const Real& time) {
    if (isFlyingUntil(ball.next)) {
        return flight::flown(vessel, ball.motion, time);
    }
    return ball.next == Next::Nothing ? ball.motion : slid(vessel, ball, time);
}

/// The ball at a time that is not past its next event.
template <class Real>
Kinematics<Real> motionAt(const Vessel<Real>& vessel, const Ball<Real>& ball, double t) {
    const Real elapsed = (Real(t) - ball.since.time) - ball.since.remainder;
    // Events count as due by their rounded times, so `t` can lie a rounding error outside the stretch.
    const Plain<Real> within = flight::least(flight::positivePart(plain(elapsed)), plain(ball.wait));
    return motionAfter(vessel, ball, varyingAs<Real>(within, elapsed));
}

/// A start on the surface is an impact if it heads into it, and otherwise goes on as after one.
template <class Real>
void planFromSurface(const Vessel<Real>& vessel, Ball<Real>& ball) {
    const Real side = magnitude(ball.motion.x) > 0.0 ? ball.motion.x : ball.motion.vx;
    ball.face = static_cast<std::int8_t>(static_cast<double>(flight::signOf(side)));
    ball.next = Next::Bowl;
    if (normalSpeed(vessel, ball.motion, ball.face) >= -vessel.faintSpeed) {
        planFlight(vessel, ball);
    }
}

/// Takes the ball through what comes next and plans what follows. Returns the kind of event, if it was one.
/// `before` receives the motion on arrival.
template <class Real>
std::optional<EventKind> takeStep(const Vessel<Real>& vessel, Ball<Real>& ball, Kinematics<Real>& before) {
    Kinematics<Real>& m = ball.motion;
    before = m = motionAfter(vessel, ball, ball.wait);
    ball.since = later(ball.since, ball.wait);
    ball.wait = 0.0;
    const Next step = ball.next;
    switch (step) {
    case Next::Start:
    case Next::Bowl:
    case Next::Wall:
    case Next::Ceiling:
        m = flight::rebounded(vessel, m, contactOf(ball));
        planFlight(vessel, ball);
        if (step == Next::Start) {
            break;
        }
        return step == Next::Bowl ? EventKind::Bowl
                                  : (step == Next::Wall ? EventKind::Wall : EventKind::Ceiling);
    case Next::Touch:
        planFromSurface(vessel, ball);
        break;
    case Next::Pinch:
        m.vx = m.vy = 0.0;
        [[fallthrough]];
    case Next::Slide: {
        const auto n = flight::normalAt(vessel, m, contactOf(ball).face);
        const Real along = (m.vx * n.y - m.vy * n.x) / (n.x * n.x + n.y * n.y);
        m.vx = along * n.y;
        m.vy = -along * n.x;
        planSlide(vessel, ball);
        return EventKind::Slide;
    }
    case Next::Step:
        planSlide(vessel, ball);
        break;
    case Next::LiftAtRim:
        m = {m.x < 0.0 ? -vessel.radius : vessel.radius, vessel.depth, vessel.round ? Real(0.0) : m.vx, m.vy};
        ball.next = Next::Start;
        if (vessel.round) {
            planFlight(vessel, ball);
        } else {
            ball.next = Next::Wall; // The bowl meets it at an angle.
        }
        return EventKind::Lift;
    case Next::LiftAtTip:
        m.x = m.y = 0.0;
        ball.face = static_cast<std::int8_t>(-ball.face);
        ball.next = Next::Bowl;
        return EventKind::Lift;
    case Next::Jam:
    case Next::JamFromSlide:
    case Next::Nothing:
        m.x = m.y = m.vx = m.vy = 0.0;
        ball.next = Next::Nothing;
        ball.wait = never;
        return EventKind::Rest;
    }
    return std::nullopt;
}

} // namespace bouncelab::bowl
