#include "core/engine/with_numbers.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/setup.h"

namespace bouncelab::arena {
namespace {

/// The same arena with `body`, at once and alone; nothing if a value is out of range.
std::optional<Parameters> withOnly(const Parameters& parameters, const Body& body) {
    return withNumbers(parameters.with(keys::arena::start, "row"), {{keys::arena::balls, 1.0},
                                                                    {keys::arena::x, body.position.x},
                                                                    {keys::arena::y, body.position.y},
                                                                    {keys::arena::vx, body.velocity.x},
                                                                    {keys::arena::vy, body.velocity.y},
                                                                    {keys::arena::spin, body.spin},
                                                                    {keys::arena::inertia, body.inertia},
                                                                    {keys::arena::ballRadius, body.radius}});
}

} // namespace

std::optional<Parameters> middleAlone(const Parameters& parameters) {
    if (collides(parameters)) {
        return parameters; // no ball moves alone
    }
    if (parameters.text(keys::arena::start) == "row" && ballCount(parameters) == 1) {
        return parameters;
    }
    const Setup setup(parameters);
    const std::size_t middle = setup.starts.count() / 2;
    const Ball ball = setup.ballAtStart(middle);
    Body body = setup.starts.traits(middle);
    body.position = ball.position;
    body.velocity = ball.velocity;
    return withOnly(parameters, body);
}

std::optional<Parameters> resumed(const Parameters& parameters, const State& state) {
    const Starts starts(parameters);
    if (worldOf(parameters)->shakeFrequency > 0 && shakePeriod(parameters) == 0) {
        return std::nullopt; // the phases never come round together
    }
    const Body& traits = starts.traits(starts.count() / 2);
    const std::optional<Parameters> lone = withOnly(
        parameters, {{state[0], state[1]}, {state[2], state[3]}, state[4], traits.radius, 1, traits.inertia});
    if (!lone || !faultsOf(*lone).empty()) {
        return std::nullopt;
    }
    // Point balls in a row could lie on both sides of a wall, unless the row is clear of all.
    const Parameters all = lone->with(keys::arena::balls, parameters.value(keys::arena::balls))
                               .with(keys::arena::start, parameters.value(keys::arena::start));
    if (starts.count() == 1 || starts.isRandom() || starts.isListed() || starts.areOneByOne()) {
        return lone;
    }
    const double halfWidth = Starts(all).box().x.length() / 2;
    return contactsOf(*worldOf(all), {state[0], state[1]}, starts.largestRadius(), {}, halfWidth).empty() ||
                   halfWidth == 0
               ? all
               : *lone;
}

} // namespace bouncelab::arena
