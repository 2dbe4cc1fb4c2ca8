#pragma once

// A ball that bounces ever faster between two faces. Some such motions have a limit, and some have no answer.

#include "core/systems/arena/ball.h"

#include <string>

namespace bouncelab::arena {

/// Whether the ball's planned step takes it nowhere.
inline bool isStrike(const Ball& ball, const World& world) {
    const double wait = ball.hit.t;
    const double speed = paceOf(ball.velocity) + world.shakeSpeed + world.acceleration * wait;
    return wait * speed < 64 * world.tolerance.skin() || wait < briefTime(world);
}

/// After this many strikes, and each time again, a ball may be in a gap or a wedge.
inline constexpr std::uint32_t strikesForGap = 64;

struct WedgeImpact {
    Point impulse;
    Point wallVelocity;
    double spinLeft = 1; ///< As a share.
};

/// Where a ball is about to bounce countless times in a narrow wedge: what that does to it in the end.
std::optional<WedgeImpact> wedgeImpact(const World& world, std::span<const Contact> contacts, Point velocity,
                                       const Tread& tread, bool isElastic);

/// For a ball with strikes.
std::optional<Jam> inspectJam(const Ball& ball, const World& world, double radius);

/// How a message about a run that stops begins.
std::string ballAt(double t, std::size_t number, Point place);

/// Says where and why a ball is stuck.
std::string jamMessage(const Ball& ball, std::size_t number, double radius, const World& world,
                       const Parameters& parameters);

} // namespace bouncelab::arena
