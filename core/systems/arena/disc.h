#pragma once

#include "core/systems/arena/ball.h"

namespace bouncelab::arena {

/// What its neighbours need of a ball that collides: one cache line.
struct alignas(64) Disc {
    static constexpr std::uint32_t clear = ~std::uint32_t{0};

    Point position; ///< At `since`. It may lie a little beyond a seam.
    Point velocity;
    double since = 0; ///< NaN while it is carried, so that no sieve can take it for one in flight.
    double radius = 0;
    std::uint32_t version = 0;    ///< Changes with its path, which tells that an event with it is stale.
    std::uint32_t nearBy = clear; ///< Its place among the balls that are near a piece.
    Mode mode = Mode::Waiting;

    /// Whether a piece bends its path, which is then no free flight.
    [[nodiscard]] bool isCarried() const { return mode == Mode::Sliding || mode == Mode::Resting; }
    [[nodiscard]] bool isInside() const { return mode != Mode::Waiting && mode != Mode::Exited; }
    [[nodiscard]] bool isNearPiece() const { return nearBy != clear; }
    [[nodiscard]] Motion flownTo(double now, double gravity) const {
        return Flight{position, velocity, gravity}.at(now - since);
    }
};

} // namespace bouncelab::arena
