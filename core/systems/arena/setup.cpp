#include "core/systems/arena/setup.h"

#include "core/base/errors.h"
#include "core/systems/arena/jam.h"
#include "core/systems/arena/release.h"

namespace bouncelab::arena {

Setup::Setup(const Parameters& values)
    : parameters(values), starts(values), world(worldOf(values, starts.largestRadius())),
      middle(starts.box().x.middle()) {}

Ball Setup::ballAtStart(std::size_t number) const {
    constexpr std::uint64_t mostDraws = 20'000; // faultsOf() has found room in a hundredth of these
    const Body body = world->fault ? starts.body(number) : startOf(starts, number, *world, mostDraws);
    return {.position = body.position,
            .velocity = body.velocity,
            .turn = {body.spin},
            .due = starts.releaseOf(number)};
}

Sample Setup::sampleOf(std::size_t number, double t, const Motion& motion, double spin, double work) const {
    const Body& body = starts.traits(number);
    const Point place = world->wrapped(motion.position);
    const double rim = spin * body.radius;
    return {t,
            {place.x, place.y, motion.velocity.x + 0.0, motion.velocity.y + 0.0, spin + 0.0},
            {.kinetic = body.mass * (dot(motion.velocity, motion.velocity) + body.inertia * rim * rim) / 2,
             .gravitational = body.mass * world->gravity * place.y,
             // In a plane that repeats upwards, it is the seam that lifts the ball.
             .work = body.mass * (work + world->gravity * (place.y - motion.position.y)),
             .rotational = body.mass * body.inertia * rim * rim / 2}};
}

Sample Setup::sampleAt(std::size_t number, const Ball& ball, double t) const {
    const Motion motion = ball.motionAfter(ball.elapsedAt(t), world->gravity);
    return sampleOf(number, t, motion, ball.turnAfter(ball.elapsedAt(t)).spin,
                    workUpTo(ball, ball.elapsedAt(t), world->gravity));
}

BallDetail Setup::detailOf(std::size_t number, Point velocity, double angle, bool beganLeft,
                           bool isInside) const {
    return {static_cast<float>(norm(velocity)), static_cast<float>(std::fmod(angle, 2 * std::numbers::pi)),
            static_cast<float>(starts.traits(number).mass), beganLeft, isInside};
}

Event Setup::eventOf(std::size_t number, double t, const Step& step, const Ball& ball) const {
    return {number, static_cast<std::size_t>(*step.kind),
            sampleOf(number, t, step.arrival, step.arrivalSpin, step.arrivalWork),
            sampleOf(number, t, {ball.position, ball.velocity}, ball.turn.spin, ball.work), step.piece};
}

void Setup::stopFor(std::size_t number, const Ball& ball) const {
    throw RunStopped(jamMessage(ball, number, starts.traits(number).radius, *world, parameters));
}

double Setup::flightTime() const {
    const Box box = joined(joined(world->box, starts.box()),
                           world->wrap == Point() ? starts.box() : joined(boxOf({}), world->wrap));
    const double size = std::max({box.x.length(), box.y.length(), world->tolerance.size / 16});
    const double speed = starts.greatestSpeed() +
                         std::sqrt(world->gravity * std::max(box.y.length(), size / 16) / 2) +
                         world->shakeSpeed;
    return speed > 0 ? std::clamp(size / speed, 1e-12, 1e9) : 1;
}

double shakePeriod(const Parameters& parameters) {
    const auto world = worldOf(parameters);
    const bool isShared = std::ranges::all_of(world->originals, [&](const Element& element) {
        return !element.shake || element.shake.frequency == world->shakeFrequency;
    });
    return isShared && world->shakeFrequency > 1e-12 ? 1 / world->shakeFrequency : 0;
}

} // namespace bouncelab::arena
