#include "core/systems/arena/ball.h"

#include "core/systems/arena/jam.h"
#include "core/systems/arena/release.h"

namespace bouncelab::arena {
namespace {

void halt(Ball& ball, Mode mode) {
    ball.mode = mode;
    ball.slide.reset();
    ball.await({.t = HUGE_VAL, .element = ball.hit.element});
}

void stick(Ball& ball, Jam jam) {
    ball.jam = jam;
    halt(ball, Mode::Stuck);
}

void leave(Ball& ball, const Element& exit, Step& step) {
    step.kind = EventKind::Exit;
    step.piece = exit.piece;
    ball.hit.element = &exit;
    halt(ball, Mode::Exited);
}

void kick(Ball& ball, Point impulse, const Hit& face, Point wallVelocity, Step& step) {
    ball.velocity = ball.velocity + impulse;
    ball.work += dot(impulse, wallVelocity);
    ball.last = face.element;
    step.kind = EventKind::Bounce;
    step.piece = face.element->piece;
    step.face = face;
}

/// The rounding that lies between a ball and its support, or that has put it inside another face.
Point roundingOf(std::span<const Contact> contacts, const Support& support, Tolerance tolerance) {
    Point shift = support.count == 1 ? support.contacts[0]->near.away * -support.contacts[0]->gap() : Point();
    for (const Contact& contact : contacts) {
        const double gap = contact.gap() + dot(shift, contact.near.away);
        if (!contact.isBeside(tolerance) || gap >= 0) {
            continue;
        }
        const Point away = contact.near.away;
        shift = shift - away * gap;
        // In a wedge, the way out of one face must not lead into the other.
        for (const Contact& other : contacts) {
            const double depth = -other.gap() - dot(shift, other.near.away);
            if (depth > 0 && dot(other.near.away, away) < 0 &&
                std::abs(cross(other.near.away, away)) > 1e-8 && other.isBeside(tolerance)) {
                shift = shift + withComponents(away, 0, other.near.away, depth);
            }
        }
    }
    return shift;
}

/// Of the small impulse with which a support takes a ball over.
double workOf(const Support& support, Point impulse) {
    const auto [one, other] = support.contacts;
    if (support.count == 1) {
        return dot(impulse, one->wall.velocity);
    }
    const Point second =
        other->near.normal * (cross(one->near.normal, impulse) / cross(one->near.normal, other->near.normal));
    return dot(impulse - second, one->wall.velocity) + dot(second, other->wall.velocity);
}

/// To rounding: a normal is never exactly upright, and leaves a trace of sideways motion.
bool isBalanced(const Support& support, const World& world) {
    return !support.isShaken() && support.slips[0] == 0 &&
           dot(support.velocity, support.velocity) <= 1e-16 * world.tolerance.skin() * world.gravity &&
           norm(support.acceleration) <= world.gravity * 0x1p-49;
}

} // namespace

double workUpTo(const Ball& ball, double elapsed, double gravity) {
    if (!ball.slide || !ball.slide->isPushed) {
        return ball.work;
    }
    if (ball.slide->rubbing) {
        return ball.work + valueAt(ball.slide->rubbing->work, elapsed / ball.slide->unit);
    }
    const Motion motion = ball.motionAfter(elapsed, gravity);
    return ball.work + dot(motion.velocity - ball.velocity, motion.velocity + ball.velocity) / 2 +
           gravity * (motion.position.y - ball.position.y);
}

Step Mover::step(Ball& ball, bool isElastic) const {
    Step step;
    if (ball.mode == Mode::Waiting) {
        release(ball, step);
        return step;
    }
    const Hit hit = ball.hit;
    arrive(ball, step);
    if (ball.strikes > 0) {
        if (const std::optional<Jam> jam = inspectJam(ball, world_, radius_)) {
            stick(ball, *jam);
            return step;
        }
    }
    if (ball.next == Ball::Next::Escape) {
        halt(ball, Mode::Escaped);
    } else if (hit.kind == Hit::Kind::Exit) {
        leave(ball, *hit.element, step);
    } else {
        const Point wall = hit.element != nullptr ? hit.element->shake.at(ball.since).velocity : Point();
        const bool mayBeWedged = ball.strikes % strikesForGap == strikesForGap - 1;
        if (ball.mode == Mode::Flying && hit.kind == Hit::Kind::Side && !mayBeWedged &&
            isFirm(hit, ball.velocity - wall)) {
            bounce(ball, hit, wall, isElastic, step);
        } else {
            settle(ball, isElastic, step);
        }
    }
    return step;
}

void Mover::interrupt(Ball& ball, Instant now) const {
    Step step;
    moveOn(ball,
           std::clamp((now.time - ball.since.time) + (now.remainder - ball.since.remainder), 0.0, ball.hit.t),
           step);
    ball.due = ball.since.time;
    ball.strikes = 0;
    ball.turns = 0;
}

void Mover::resume(Ball& ball) const {
    if (ball.mode == Mode::Escaped) {
        ball.mode = Mode::Flying;
    }
    if (ball.mode == Mode::Flying && !ball.hasMargin && !ball.isSettling() &&
        radius_ > 2 * world_.tolerance.skin()) {
        fly(ball);
    } else {
        ball.await({}, Ball::Next::Settle);
    }
}

void Mover::arrive(Ball& ball, Step& step) const {
    const double wait = ball.hit.t;
    const bool stoodStill = ball.velocity == Point();
    const Point from = ball.position;
    if (!isStrike(ball, world_)) {
        ball.strikes = 0;
    } else if (wait == 0 || ball.hit.element != ball.last) {
        ++ball.strikes;
    }
    moveOn(ball, wait, step);
    if (ball.turns > 0 && (stoodStill || paceOf(ball.position - from) > 1e-5 * world_.tolerance.size)) {
        ball.turns = 0;
    }
}

void Mover::moveOn(Ball& ball, double wait, Step& step) const {
    step.arrival = ball.motionAfter(wait, world_.gravity);
    ball.work = workUpTo(ball, wait, world_.gravity);
    ball.turn = ball.turnAfter(wait);
    step.arrivalSpin = ball.turn.spin;
    ball.position = world_.wrapped(step.arrival.position);
    step.arrivalWork = ball.work += world_.gravity * (ball.position.y - step.arrival.position.y);
    step.arrival.position = ball.position;
    ball.velocity = step.arrival.velocity;
    ball.since = exactlyLater(ball.since, wait);
    ball.slide.reset();
}

void Mover::release(Ball& ball, Step& step) const {
    ball.since = {ball.due};
    ball.position = world_.wrapped(ball.position);
    step.arrival = {ball.position, ball.velocity};
    step.arrivalSpin = ball.turn.spin;
    const std::optional<Point> place =
        placeOfRelease(world_, {ball.position, ball.velocity, 0, radius_}, ball.since);
    if (!place) {
        stick(ball, Jam::Overlap);
        return;
    }
    ball.position = step.arrival.position = *place;
    ball.mode = Mode::Flying;
    settle(ball, false, step);
}

bool Mover::isFirm(const Hit& hit, Point relative) const {
    const double rate = dot(relative, hit.normal);
    return rate < 0 && rate * rate > crawlSquared(world_, std::abs(hit.bend), dot(relative, relative));
}

void Mover::bounce(Ball& ball, const Hit& face, Point wallVelocity, bool isElastic, Step& step) const {
    const Point arrival = ball.velocity - wallVelocity;
    // Friction can wear an elastic ball down in a corner, until only rounding keeps it going.
    const bool isWornDown = friction_ > 0 && ball.last != nullptr && ball.last != face.element &&
                            dot(arrival, arrival) < 256 * crawlSquared(world_, 0, 0);
    const double restitution = isElastic ? 1 : isWornDown ? 0 : face.element->restitution;
    const Point push = face.normal * (-(1 + restitution) * dot(arrival, face.normal));
    kick(ball, friction_ > 0 ? push + rub(ball, face, arrival, restitution) : push, face, wallVelocity, step);
    if (face.throughSkin > 0) {
        flyOffSurface(ball, arrival * -face.throughSkin, wallVelocity);
    } else if (ball.mode == Mode::Flying && face.kind == Hit::Kind::Side &&
               isFirm(face, wallVelocity - ball.velocity)) {
        fly(ball);
    } else {
        ball.await({}, Ball::Next::Settle);
    }
}

Point Mover::rub(Ball& ball, const Hit& face, Point arrival, double restitution) const {
    // A hop that is lost in rounding passes into contact, whose friction then stands for that of the rebound.
    const double approach = std::max(-dot(arrival, face.normal), 0.0);
    const bool hops = std::pow(restitution * approach, 2) >
                      crawlSquared(world_, std::max(face.bend, 0.0), dot(arrival, arrival));
    const Point along = alongFace(face.normal);
    const double impulse = world_.roughness.impulse(hops ? (1 + restitution) * approach : approach,
                                                    dot(arrival, along) + ball.turn.spin * radius_, inertia_);
    ball.turn.spin += impulse / (inertia_ * radius_);
    return along * impulse;
}

void Mover::fly(Ball& ball, double margin) const {
    const FlightEnd end = endOf({ball.position, ball.velocity, world_.gravity}, world_, ball.since, radius_,
                                margin, field_ ? &*field_ : nullptr);
    ball.hasMargin = margin > 0;
    ball.await(atTrueDepth(ball, end.hit, margin), end.escapes ? Ball::Next::Escape : Ball::Next::Meet);
}

void Mover::flyOffSurface(Ball& ball, Point retreat, Point wallVelocity) const {
    const double due = ball.due;
    fly(ball);
    if (ball.hit.t * paceOf(ball.velocity - wallVelocity) < 128 * world_.tolerance.skin()) {
        ball.position = world_.wrapped(ball.position + retreat);
        ball.due = due;
        fly(ball);
    }
}

void Mover::settle(Ball& ball, bool isElastic, Step& step) const {
    const Tolerance tolerance = world_.tolerance;
    const std::vector<Contact> contacts =
        contactsOf(world_, ball.position, radius_, ball.since, 2 * tolerance.margin());
    if (const auto exit =
            std::ranges::find_if(contacts, [](const Contact& one) { return one.element->exit.has_value(); });
        exit != contacts.end()) {
        leave(ball, *exit->element, step);
        return;
    }
    const Encounter encounter(world_, contacts, ball.velocity, treadOf(ball));
    if (const Contact* struck = encounter.struck()) {
        strike(ball, contacts, *struck, isElastic, step);
    } else if (const std::optional<double> margin = seat(ball, contacts, encounter.support())) {
        goOn(ball, contacts, encounter.support(), *margin, step);
    }
}

Tread Mover::treadOf(const Ball& ball) const {
    return {friction_, inertia_, radius_, ball.turn.spin * radius_,
            ball.mode == Mode::Sliding && !ball.isRolling};
}

void Mover::strike(Ball& ball, std::span<const Contact> contacts, const Contact& struck, bool isElastic,
                   Step& step) const {
    const Hit face{0, struck.near.normal, struck.bend, struck.element};
    const Body body{ball.position, ball.velocity, 0, radius_};
    if (const auto wedge = wedgeImpact(world_, contacts, ball.velocity, treadOf(ball), isElastic)) {
        kick(ball, wedge->impulse, face, wedge->wallVelocity, step);
        ball.turn.spin *= wedge->spinLeft;
        constexpr int mostTurns = 64;
        ++ball.turns < mostTurns ? ball.await({}, Ball::Next::Settle) : stick(ball, Jam::Gap);
    } else if (const auto beside = ball.strikes < 2
                                       ? placeBesideEnd(world_, contacts, struck, body, ball.since)
                                       : std::nullopt) {
        ball.position = *beside;
        ball.await({}, Ball::Next::Settle);
    } else {
        bounce(ball, face, struck.wall.velocity, isElastic, step);
    }
}

std::optional<double> Mover::seat(Ball& ball, std::span<const Contact> contacts,
                                  const Support& support) const {
    const Tolerance tolerance = world_.tolerance;
    const Point shift =
        ball.next == Ball::Next::SettleInPlace ? Point() : roundingOf(contacts, support, tolerance);
    if (support.count > 0 &&
        std::abs(dot(shift, support.contacts[0]->near.tangent)) > tolerance.margin() / 4) {
        ball.position = ball.position + shift; // along the face, where its tangent is another
        ball.await({}, Ball::Next::SettleInPlace);
        return std::nullopt;
    }
    double margin = contacts.empty() ? 0 : tolerance.margin();
    for (const Contact& contact : contacts) {
        margin = std::max(margin, tolerance.margin() - contact.gap() - dot(shift, contact.near.away));
    }
    if (margin > tolerance.skin() * 0.75) {
        stick(ball, world_.shakeSpeed > 0 ? Jam::Squeezed : Jam::Gap);
        return std::nullopt;
    }
    ball.position = ball.position + shift;
    return margin;
}

void Mover::goOn(Ball& ball, std::span<const Contact> contacts, const Support& support, double margin,
                 Step& step) const {
    const Mode before = ball.mode;
    const bool wasRolling = ball.isRolling;
    const std::uint32_t carrier = ball.carrier;
    const bool isStill =
        isBalanced(support, world_) && (support.count > 0 || (!contacts.empty() && world_.gravity == 0));
    if (friction_ > 0 && support.count > 0) {
        ball.work += workOf(support, support.velocity - ball.velocity);
        ball.turn.spin = isStill ? 0 : support.tread.rim / radius_;
    }
    ball.velocity = isStill ? Point() : support.velocity;
    ball.slide = isStill ? nullptr : slideFor(ball, support);
    ball.mode = isStill ? Mode::Resting : ball.slide ? Mode::Sliding : Mode::Flying;
    ball.isRolling = ball.slide && support.isRolling();
    if (ball.mode == Mode::Flying) {
        fly(ball, margin);
    } else {
        const auto holds = [carrier](const Contact* one) {
            return one != nullptr && one->element->piece == carrier;
        };
        if (before == Mode::Flying || std::ranges::none_of(support.contacts, holds)) {
            ball.carrier = (support.count > 0 ? *support.contacts[0] : contacts.front()).element->piece;
        }
        carry(ball, support, margin);
    }
    if (ball.mode != before || ball.carrier != carrier || ball.isRolling != wasRolling) {
        step.kind = isStill                      ? EventKind::Rest
                    : ball.isRolling             ? EventKind::Roll
                    : ball.mode == Mode::Sliding ? EventKind::Slide
                                                 : EventKind::Lift;
        step.piece = ball.carrier;
    }
}

std::shared_ptr<const Slide> Mover::slideFor(const Ball& ball, const Support& support) const {
    if (support.count == 0) {
        return nullptr;
    }
    auto slide = std::make_shared<const Slide>(
        slideOn(support, ball.position, world_, ball.since, withNeighbourhoods_));
    const double duration = slide->rubbing ? slide->rubbing->unbroken : slide->duration;
    const double speed = paceOf(ball.velocity) + world_.shakeSpeed + world_.acceleration * duration;
    return support.count == 1 && duration * speed < world_.tolerance.noise() ? nullptr : slide;
}

Hit Mover::atTrueDepth(const Ball& ball, Hit hit, double margin) const {
    if (margin == 0 || hit.element == nullptr || hit.throughSkin > 0 || hit.kind == Hit::Kind::Exit) {
        return hit;
    }
    const Motion then =
        ball.motionAfter(hit.t, world_.gravity) - hit.element->shake.at(exactlyLater(ball.since, hit.t));
    const Point slip = then.velocity - hit.normal * dot(then.velocity, hit.normal);
    const double pull = hit.bend * dot(slip, slip) - dot(then.acceleration, hit.normal);
    if (const double earlier = firstRoot(margin, dot(then.velocity, hit.normal), pull / 2);
        earlier < hit.t && isFirm(hit, then.velocity)) {
        hit.t -= earlier;
        hit.normal = unit(hit.normal + slip * (hit.bend * earlier));
    }
    return hit;
}

void Mover::carry(Ball& ball, const Support& support, double margin) const {
    if (ball.mode == Mode::Sliding) {
        ball.await(
            atTrueDepth(ball, endOf(*ball.slide, support, world_, ball.since, radius_, margin), margin));
        return;
    }
    // Only a shaking piece can disturb a ball at rest, and if one ever does, it does so within its period.
    double period = 0;
    world_.facesIn(widened(boxOf(ball.position), radius_ + world_.tolerance.skin()),
                   [&](const Element& element, const Face& /*face*/) {
                       period = std::max(period, element.shake ? 1 / element.shake.frequency : 0);
                       return true;
                   });
    const Hit hit = period > 0 ? endOf(Slide{.origin = ball.position, .unit = period, .duration = period},
                                       support, world_, ball.since, radius_, margin)
                               : Hit();
    ball.await(hit.element == nullptr && hit.t == period ? Hit{HUGE_VAL} : hit);
}

} // namespace bouncelab::arena
