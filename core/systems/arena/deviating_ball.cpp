#include "core/systems/arena/deviating_ball.h"

#include "core/base/errors.h"
#include "core/systems/arena/faults.h"

namespace bouncelab::arena {
namespace {

class ArenaTangent final : public TangentFlow {
public:
    ArenaTangent(const Parameters& parameters, std::size_t number, const State& deviation)
        : setup_(parameters), number_(number), fault_(faultSentence(parameters)),
          traced_(*setup_.world, setup_.ballAtStart(number), setup_.starts.traits(number).radius, deviation) {
    }

    bool advanceTo(double t, Budget budget) override {
        if (!fault_.empty()) {
            throw RunStopped(fault_);
        }
        for (Budget work = 0; traced_.ball().due <= t; ++work) {
            if (work > 0 && work >= budget) {
                return false;
            }
            traced_.step();
        }
        if (traced_.ball().mode == Mode::Stuck) {
            setup_.stopFor(number_, traced_.ball());
        }
        time_ = t;
        return true;
    }

    [[nodiscard]] Sample sample() const override { return setup_.sampleAt(number_, traced_.ball(), time_); }
    [[nodiscard]] Deviation deviation() const override { return traced_.deviationAt(time_); }
    [[nodiscard]] Flights flights() const override { return traced_.flightsAt(time_); }

private:
    Setup setup_;
    std::size_t number_;
    std::string fault_;
    DeviatingBall traced_;
    double time_ = 0;
};

} // namespace

DeviatingBall::DeviatingBall(const World& world, Ball ball, double radius, const State& deviation)
    : world_(world), mover_(world, {.radius = radius}, true), ball_(std::move(ball)),
      shift_{{deviation[0], deviation[1]}, {deviation[2], deviation[3]}}, ledger_(sized(shift_)) {
    rescale();
}

DeviatingBall::Shift DeviatingBall::shiftAfter(double elapsed) const {
    if (ball_.mode == Mode::Flying || ball_.mode == Mode::Escaped) {
        return {shift_.position + shift_.velocity * elapsed, shift_.velocity};
    }
    if (!ball_.isInPlay() || ball_.isSettling()) {
        return shift_;
    }
    if (!ball_.slide || !ball_.slide->neighbourhood) {
        return {}; // at rest, or held by two faces
    }
    const Slide::Neighbourhood& near = *ball_.slide->neighbourhood;
    const double s = elapsed / ball_.slide->unit;
    const Point first{near.tangentX[0], near.tangentY[0]};
    const Point start{dot(shift_.position, first), dot(shift_.velocity, first)};
    const double along = dot(start, {valueAt(near.shifts[0], s), valueAt(near.shifts[1], s)});
    const double faster =
        dot(start, {slopeAt(near.shifts[0], s), slopeAt(near.shifts[1], s)}) / ball_.slide->unit;
    const Point tangent{valueAt(near.tangentX, s), valueAt(near.tangentY, s)};
    return {tangent * along, tangent * faster + leftOf(tangent) * (valueAt(near.turning, s) * along)};
}

Step DeviatingBall::step() {
    const double t = ball_.due;
    const Ball before = ball_;
    const Shift arriving = shiftAfter(before.mode == Mode::Waiting ? 0 : before.hit.t);
    const Step taken = mover_.step(ball_);
    const Motion& in = taken.arrival;
    const Motion out = ball_.motionAfter(0, world_.gravity);
    const Motion wall = taken.face.element != nullptr ? taken.face.element->shake.at(ball_.since) : Motion();
    const Point normal = taken.face.normal;
    const Point relative = in.velocity - wall.velocity;

    // The neighbour has each event when it reaches the same face, or the same end of a face.
    if (taken.kind == EventKind::Bounce) {
        delay_ = -dot(arriving.position, normal) / dot(relative, normal);
    } else if (before.slide && before.slide->neighbourhood &&
               norm(out.acceleration - in.acceleration) > 1e-6 * norm(in.acceleration)) {
        const Slide& slide = *before.slide;
        const Point tangent{valueAt(slide.neighbourhood->tangentX, before.hit.t / slide.unit),
                            valueAt(slide.neighbourhood->tangentY, before.hit.t / slide.unit)};
        const double speed = dot(in.velocity - slide.neighbourhood->shake.at(ball_.since).velocity, tangent);
        delay_ = speed != 0 ? -dot(arriving.position, tangent) / speed : 0;
    } else if (!before.isSettling()) {
        delay_ = 0;
    }
    Shift there{arriving.position + in.velocity * delay_, arriving.velocity + in.acceleration * delay_};
    if (taken.kind == EventKind::Bounce) {
        const Point tilt = (there.position - wall.velocity * delay_) * -taken.face.bend;
        const double harder = dot(there.velocity - wall.acceleration * delay_, normal) + dot(relative, tilt);
        there.velocity = there.velocity - (normal * harder + tilt * dot(relative, normal)) *
                                              (1 + taken.face.element->restitution);
    }
    shift_ = {there.position - out.velocity * delay_, there.velocity - out.acceleration * delay_};

    const bool inContact = ball_.mode == Mode::Sliding || ball_.mode == Mode::Resting;
    if (inContact && ledger_.isFlying()) {
        ledger_.beginContact(t, sized(arriving));
    } else if (!inContact && !ledger_.isFlying()) {
        ledger_.endContact(t, sized(shift_));
    }
    if (ball_.mode == Mode::Exited) {
        shift_ = arriving;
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
    const double size = std::sqrt(dot(shift.position, shift.position) + dot(shift.velocity, shift.velocity));
    if (size == 0) {
        return {};
    }
    return {
        {shift.position.x / size, shift.position.y / size, shift.velocity.x / size, shift.velocity.y / size},
        std::log(size) + static_cast<double>(exponent_) * std::numbers::ln2};
}

void DeviatingBall::rescale() {
    const double square = dot(shift_.position, shift_.position) + dot(shift_.velocity, shift_.velocity);
    if (std::isfinite(square) && (square > 0x1p100 || (square > 0 && square < 0x1p-100))) {
        const int excess = std::ilogb(square) / 2;
        const double factor = std::ldexp(1.0, -excess);
        exponent_ += excess;
        shift_ = {shift_.position * factor, shift_.velocity * factor};
        delay_ *= factor;
    }
}

std::unique_ptr<TangentFlow> makeTangentFlow(const Parameters& parameters, std::size_t ball,
                                             const State& deviation) {
    return std::make_unique<ArenaTangent>(parameters, ball, deviation);
}

} // namespace bouncelab::arena
