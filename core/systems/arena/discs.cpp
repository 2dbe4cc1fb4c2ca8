#include "core/systems/arena/discs.h"

#include <utility>

namespace bouncelab::arena {

Discs::Discs(std::shared_ptr<const Setup> setup, std::span<const Point> places)
    : setup_(std::move(setup)), gravity_(world().gravity), isSpinning_(world().roughness.friction > 0),
      discs_(places.size()), impacts_(places.size()), histories_(places.size()), beganLeft_(places.size()),
      loads_(world(), setup_->parameters.records(keys::arena::pieces).size()) {
    for (std::uint32_t ball = 0; ball < count(); ++ball) {
        const Body body = setup_->starts.body(ball);
        discs_[ball] = {.velocity = body.velocity, .radius = body.radius};
        histories_[ball].turn.spin = body.spin;
        isSpinning_ = isSpinning_ || body.spin != 0;
        setStart(ball, places[ball]);
    }
}

void Discs::moveEpoch(double span) {
    epoch_ += span;
    for (Disc& disc : discs_) {
        disc.since -= span;
    }
    for (Impacts& impacts : impacts_) {
        impacts.last -= span;
        impacts.lastCollision -= span;
    }
}

double Discs::elapsedOf(const Ball& ball, double now) const {
    return std::clamp(now - ((ball.since.time - epoch_) + ball.since.remainder), 0.0, ball.hit.t);
}

double Discs::dueAtPiece(std::uint32_t ball) const {
    const Ball& state = nearPiece(ball);
    return (state.since.time - epoch_) + (state.since.remainder + state.hit.t);
}

RelativePath::Course Discs::courseOf(std::uint32_t ball, double now) const {
    const Disc& disc = discs_[ball];
    if (disc.isNearPiece()) {
        return {nearPiece(ball), elapsedOf(nearPiece(ball), now)};
    }
    return {{.position = disc.position,
             .velocity = disc.velocity,
             .turn = histories_[ball].turn,
             .work = histories_[ball].work,
             .mode = disc.mode},
            disc.mode == Mode::Waiting ? 0 : now - disc.since};
}

Motion Discs::motionOf(std::uint32_t ball, double now) const {
    const Disc& disc = discs_[ball];
    if (disc.isCarried()) {
        return nearPiece(ball).motionAfter(elapsedOf(nearPiece(ball), now), gravity_);
    }
    return disc.isInside() ? disc.flownTo(now, gravity_) : Motion{disc.position, disc.velocity};
}

Turn Discs::turnOf(std::uint32_t ball, double now) const {
    const Disc& disc = discs_[ball];
    if (disc.isNearPiece()) {
        return nearPiece(ball).turnAfter(elapsedOf(nearPiece(ball), now));
    }
    const auto [spin, angle] = histories_[ball].turn;
    return {spin, disc.isInside() ? angle + spin * (now - disc.since) : angle};
}

Sample Discs::sampleOf(std::uint32_t ball, double now, double t) const {
    const auto [state, elapsed] = courseOf(ball, now);
    const Motion motion = state.motionAfter(elapsed, gravity_);
    return setup_->sampleOf(ball, t, motion, state.turnAfter(elapsed).spin,
                            workUpTo(state, elapsed, gravity_));
}

void Discs::setStart(std::uint32_t ball, Point place) {
    discs_[ball].position = histories_[ball].origin = world().wrapped(place);
    beganLeft_[ball] = setup_->isLeft(place);
}

void Discs::release(std::uint32_t ball, double now, bool isNearPiece) {
    Disc& disc = discs_[ball];
    if (isNearPiece) { // it may touch one, which is for Mover to find out
        Ball state = courseOf(ball, now).ball;
        state.since = {state.due = epoch_ + now};
        addNear(ball, std::move(state));
    }
    disc.since = now;
    disc.mode = Mode::Flying;
}

void Discs::addNear(std::uint32_t ball, Ball state) {
    if (unusedNear_.empty()) {
        unusedNear_.push_back(static_cast<std::uint32_t>(near_.size()));
        near_.emplace_back();
    }
    discs_[ball].nearBy = unusedNear_.back();
    unusedNear_.pop_back();
    near_[discs_[ball].nearBy] = std::move(state);
}

void Discs::setNearPiece(std::uint32_t ball, double now, bool isNear) {
    Disc& disc = discs_[ball];
    History& history = histories_[ball];
    if (disc.isNearPiece()) { // Mover keeps it in the first cell
        if (const Ball& state = nearPiece(ball);
            !isNear && !disc.isCarried() && state.mode != Mode::Waiting) {
            history.turn = state.turn;
            history.work = state.work;
            disc.mode = Mode::Flying;
            unusedNear_.push_back(std::exchange(disc.nearBy, Disc::clear));
        }
        return;
    }
    const Motion motion = disc.flownTo(now, gravity_);
    const Point place = world().wrapped(motion.position);
    if (!isNear && place == motion.position) {
        return;
    }
    history.origin = history.origin + (place - motion.position);
    history.work += gravity_ * (place.y - motion.position.y);
    history.turn = turnOf(ball, now);
    disc.position = place;
    disc.velocity = motion.velocity;
    disc.since = now;
    if (isNear) {
        Ball state = courseOf(ball, now).ball;
        state.since = instantOf(now);
        Mover(world(), traitsOf(ball)).resume(state);
        addNear(ball, std::move(state));
    }
}

void Discs::follow(std::uint32_t ball, double now, Point expected) {
    Disc& disc = discs_[ball];
    const Ball& state = nearPiece(ball);
    if (world().wrap != Point()) {
        const Point jump = state.position - expected;
        histories_[ball].origin = histories_[ball].origin + (jump - Period(world().wrap).shortest(jump));
    }
    disc.position = state.position;
    disc.velocity = state.velocity;
    disc.mode = state.mode;
    disc.since = disc.isCarried() ? std::numeric_limits<double>::quiet_NaN() : now;
}

Step Discs::step(std::uint32_t ball, double now, bool isElastic, bool isSmooth) {
    Ball& state = near_[discs_[ball].nearBy];
    const Point expected = motionOf(ball, now).position;
    addLoads(ball, state.hit.t, loads_);
    const Mover mover(world(), traitsOf(ball));
    const Step taken = isSmooth ? mover.smooth().step(state, isElastic) : mover.step(state, isElastic);
    if (taken.kind == EventKind::Bounce) {
        const Point impulse = (taken.arrival.velocity - state.velocity) * traitsOf(ball).mass;
        loads_.add(taken.piece, impulse, std::abs(dot(impulse, taken.face.normal)));
    }
    ++discs_[ball].version;
    follow(ball, now, expected);
    return taken;
}

void Discs::kickInFull(std::uint32_t ball, double now, Point place, Point velocity, double spin,
                       double work) {
    Disc& disc = discs_[ball];
    if (!disc.isNearPiece()) {
        History& history = histories_[ball];
        history.turn = {spin, turnOf(ball, now).angle};
        history.work += work;
        disc.position = place;
        disc.velocity = velocity;
        disc.since = now;
        return;
    }
    Ball& state = near_[disc.nearBy];
    const Mover mover(world(), traitsOf(ball));
    addLoads(ball, elapsedOf(state, now), loads_);
    mover.interrupt(state, instantOf(now));
    state.velocity = velocity;
    state.turn.spin = spin;
    state.work += work;
    mover.resume(state);
    follow(ball, now, place);
}

void Discs::addLoads(std::uint32_t ball, double elapsed, WallLoads& loads) const {
    if (!discs_[ball].isCarried() || elapsed == 0) {
        return;
    }
    const Body& traits = traitsOf(ball);
    for (const Load& load : arena::loadsUpTo(nearPiece(ball), world(), traits, elapsed)) {
        loads.add(load.piece, load.impulse * traits.mass, load.normal * traits.mass);
    }
}

WallLoads Discs::loadsUpTo(double now) const {
    WallLoads loads = loads_;
    for (std::uint32_t ball = 0; ball < count() && !near_.empty(); ++ball) {
        if (discs_[ball].isCarried()) {
            addLoads(ball, elapsedOf(nearPiece(ball), now), loads);
        }
    }
    return loads;
}

std::size_t Discs::footprint() const {
    return discs_.size() * (sizeof(Disc) + sizeof(Impacts) + sizeof(History)) + near_.size() * sizeof(Ball) +
           loads_.footprint();
}

} // namespace bouncelab::arena
