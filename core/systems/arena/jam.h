#pragma once

// A ball that bounces ever faster between two faces. Some such motions have a limit, and some have no answer.

#include "core/systems/arena/ball.h"

#include <string>

namespace bouncelab::arena {

/// Below this time a flight counts as no time, beside a shaking piece.
inline double briefTime(const World& world) {
    return 1e-6 / world.shakeFrequency;
}

/// Whether the ball's planned step takes it nowhere.
inline bool isStrike(const Ball& ball, const World& world) {
    const double wait = ball.hit.t;
    const double speed = std::abs(ball.velocity.x) + std::abs(ball.velocity.y) + world.shakeSpeed + world.acceleration * wait;
    return wait * speed < 64 * world.tolerance.skin() || (world.shakeFrequency > 0 && wait < briefTime(world));
}

/// For a ball with strikes. Gives it the velocity in which its bounces end, if that is known.
std::optional<Jam> inspectJam(Ball& ball, const World& world, double radius);

/// Says where and why a ball is stuck.
std::string jamMessage(const Ball& ball, std::size_t number, double radius, const World& world, const Parameters& parameters);

} // namespace bouncelab::arena
