#include "core/systems/arena/deviating_ball.h"

namespace bouncelab::arena {
namespace {

double spinRateOf(const Ball& ball, double elapsed) {
    const Slide* slide = ball.slide.get();
    return slide != nullptr && slide->rubbing
               ? slopeAt(slide->rubbing->spin, elapsed / slide->unit) / slide->unit
               : 0;
}

} // namespace

DeviatingBall::DeviatingBall(const World& world, Ball ball, const Body& traits, const State& deviation)
    : world_(world), traits_(traits), isRough_(isRough(world, traits.radius)), mover_(world, traits, true),
      ball_(std::move(ball)),
      neighbour_{{{deviation[0], deviation[1]}, {deviation[2], deviation[3]}, isRough_ ? deviation[4] : 0}},
      ledger_(sized(neighbour_.shift)) {
    rescale();
}

Shift DeviatingBall::shiftAfter(double elapsed) const {
    const Shift& shift = neighbour_.shift;
    if (ball_.mode == Mode::Flying || ball_.mode == Mode::Escaped) {
        return {shift.position + shift.velocity * elapsed, shift.velocity, shift.spin};
    }
    if (!ball_.isInPlay() || ball_.isSettling()) {
        return shift;
    }
    if (!ball_.slide || !ball_.slide->neighbourhood) {
        // At rest, or held by two faces. Only a spin that no face grips can differ.
        const bool spinsFreely =
            ball_.slide ? ball_.slide->rubbing && !ball_.slide->rubbing->grips : world_.gravity == 0;
        return {.spin = spinsFreely ? shift.spin : 0};
    }
    const Slide::Neighbourhood& near = *ball_.slide->neighbourhood;
    const double s = elapsed / ball_.slide->unit;
    const Point first{near.tangentX[0], near.tangentY[0]};
    const Point start{dot(shift.position, first), dot(shift.velocity, first)};
    const double along = dot(start, {valueAt(near.shifts[0], s), valueAt(near.shifts[1], s)});
    const double faster =
        dot(start, {slopeAt(near.shifts[0], s), slopeAt(near.shifts[1], s)}) / ball_.slide->unit;
    const Point tangent{valueAt(near.tangentX, s), valueAt(near.tangentY, s)};
    const double rim =
        isRough_ ? dot(start, {valueAt(near.rims[0], s), valueAt(near.rims[1], s)}) / ball_.slide->unit : 0;
    return {tangent * along, tangent * faster + leftOf(tangent) * (valueAt(near.turning, s) * along),
            isRough_ ? shift.spin + rim / traits_.radius : 0};
}

/// The neighbour has each event when it reaches the same face or the same end of a face, or its slip ends
/// too.
std::optional<double> DeviatingBall::delayOf(const Ball& before, const Shift& arriving,
                                             const Step& taken) const {
    const Motion& in = taken.arrival;
    if (taken.kind == EventKind::Bounce) {
        const Point wall = taken.face.element->shake.at(ball_.since).velocity;
        return -dot(arriving.position, taken.face.normal) / dot(in.velocity - wall, taken.face.normal);
    }
    if (!before.slide) {
        return before.isSettling() ? std::nullopt : std::optional(0.0);
    }
    const Slide& slide = *before.slide;
    const Slide::Neighbourhood* near = slide.neighbourhood.get();
    const double s = before.hit.t / slide.unit;
    const Point tangent =
        near != nullptr ? Point{valueAt(near->tangentX, s), valueAt(near->tangentY, s)} : Point();
    if (slide.rubbing && slide.rubbing->endsIt && before.hit.t == slide.duration) {
        const double slip = arriving.spin * traits_.radius +
                            (near != nullptr ? near->side * dot(arriving.velocity, tangent) : 0);
        return slide.rubbing->slipRate != 0 ? -slip / slide.rubbing->slipRate : 0;
    }
    const Point jump = ball_.motionAfter(0, world_.gravity).acceleration - in.acceleration;
    if (near == nullptr || norm(jump) <= 1e-6 * norm(in.acceleration)) {
        return 0;
    }
    const double speed = dot(in.velocity - near->shake.at(ball_.since).velocity, tangent);
    return speed != 0 ? -dot(arriving.position, tangent) / speed : 0;
}

Shift DeviatingBall::bounced(Shift shift, const Step& taken) const {
    const Motion wall = taken.face.element->shake.at(ball_.since);
    const Point normal = taken.face.normal;
    const Point relative = taken.arrival.velocity - wall.velocity;
    const Point faster = shift.velocity - wall.acceleration * neighbour_.delay;
    const Point tilt = (shift.position - wall.velocity * neighbour_.delay) * -taken.face.bend;
    const double harder = dot(faster, normal) + dot(relative, tilt);
    const double rebound = 1 + taken.face.element->restitution;
    shift.velocity = shift.velocity - (normal * harder + tilt * dot(relative, normal)) * rebound;
    if (isRough_) {
        const Roughness& law = world_.roughness;
        const Point along = alongFace(normal);
        const double push = -rebound * dot(relative, normal);
        const double slip = dot(relative, along) + taken.arrivalSpin * traits_.radius;
        const double moreSlip =
            dot(faster, along) + dot(relative, alongFace(tilt)) + shift.spin * traits_.radius;
        const double rub = law.impulse(push, slip, traits_.inertia);
        // Each branch of the law is proportional to one of the two.
        const double moreRub = std::abs(rub) < law.friction * push
                                   ? law.impulse(HUGE_VAL, moreSlip, traits_.inertia)
                                   : std::copysign(law.friction, rub) * -rebound * harder;
        shift.velocity = shift.velocity + along * moreRub + alongFace(tilt) * rub;
        shift.spin += moreRub / (traits_.inertia * traits_.radius);
    }
    return shift;
}

void DeviatingBall::endSlip() {
    Shift& shift = neighbour_.shift;
    const Slide::Neighbourhood& near = *ball_.slide->neighbourhood;
    const Point along = Point{near.tangentX[0], near.tangentY[0]} * near.side;
    const double slip = (dot(shift.velocity, along) + shift.spin * traits_.radius) / (1 + traits_.inertia);
    shift.velocity = shift.velocity - along * (slip * traits_.inertia);
    shift.spin -= slip / traits_.radius;
}

Step DeviatingBall::step() {
    auto& [shift, delay] = neighbour_;
    const double t = ball_.due;
    const Ball before = ball_;
    const double wait = before.mode == Mode::Waiting ? 0 : before.hit.t;
    const Shift arriving = shiftAfter(wait);
    const Step taken = mover_.step(ball_);
    const Motion& in = taken.arrival;
    const Motion out = ball_.motionAfter(0, world_.gravity);

    delay = delayOf(before, arriving, taken).value_or(delay);
    Shift there{arriving.position + in.velocity * delay, arriving.velocity + in.acceleration * delay,
                arriving.spin + spinRateOf(before, wait) * delay};
    if (taken.kind == EventKind::Bounce) {
        there = bounced(there, taken);
    }
    shift = {there.position - out.velocity * delay, there.velocity - out.acceleration * delay,
             there.spin - spinRateOf(ball_, 0) * delay};
    if (ball_.isRolling && ball_.slide && ball_.slide->neighbourhood) {
        endSlip();
    }

    const bool inContact = ball_.mode == Mode::Sliding || ball_.mode == Mode::Resting;
    if (inContact && ledger_.isFlying()) {
        ledger_.beginContact(t, sized(arriving));
    } else if (!inContact && !ledger_.isFlying()) {
        ledger_.endContact(t, sized(shift));
    }
    if (ball_.mode == Mode::Exited) {
        shift = arriving;
    }
    rescale();
    return taken;
}

Flights DeviatingBall::flightsAt(double t) const {
    Flights flights = ledger_.upTo(t, deviationAt(t));
    flights.hasLeft = ball_.mode == Mode::Exited || ball_.mode == Mode::Escaped;
    flights.areOver = flights.hasLeft || (ball_.mode == Mode::Resting && std::isinf(ball_.due));
    return flights;
}

Deviation DeviatingBall::sized(const Shift& shift) const {
    const double size = std::sqrt(shift.square());
    if (size == 0) {
        return {};
    }
    return {{shift.position.x / size, shift.position.y / size, shift.velocity.x / size,
             shift.velocity.y / size, shift.spin / size},
            std::log(size) + static_cast<double>(exponent_) * std::numbers::ln2};
}

void DeviatingBall::rescale() {
    auto& [shift, delay] = neighbour_;
    const double square = shift.square();
    if (std::isfinite(square) &&
        (square > Shift::greatestSquare || (square > 0 && square < 1 / Shift::greatestSquare))) {
        const int excess = std::ilogb(square) / 2;
        const double factor = std::ldexp(1.0, -excess);
        exponent_ += excess;
        shift = {shift.position * factor, shift.velocity * factor, shift.spin * factor};
        delay *= factor;
    }
}

} // namespace bouncelab::arena
