#pragma once

// The vector path, for a few lines and circles without gravity. It takes the ordinary bounces, with the same bits
// as Mover, and leaves to Mover whatever is near an end, a tie, a graze or an exit.

#include "core/systems/arena/ball.h"

namespace bouncelab::arena {

inline constexpr std::size_t ballsInBlock = 256;

struct Billiard {
    struct Side {
        Line line;
        double reach = 0;
        double element = 0; ///< Its index; −1 for an exit.
        double kick = 0;    ///< −(1 + restitution).
    };
    struct Circle {
        Point centre;
        double radius = 0;
        double reach = 0;
        double element = 0; ///< −1 for the dot at an end, too.
        double kick = 0;
    };

    /// Nothing for a world that is not of this kind.
    static std::optional<Billiard> of(const World& world, double ballRadius);

    std::vector<Side> sides;
    std::vector<Circle> circles;
    Tolerance tolerance;
};

/// Balls just after a bounce, with a column for each number. Unused places hold balls at rest.
struct BilliardBalls {
    using Column = std::array<double, ballsInBlock>;

    Column x{};
    Column y{};
    Column vx{};
    Column vy{};
    Column time{};
    Column remainder{};
    Column element{};
    Column bounces{};
    std::size_t count = 0;
};

/// Takes each ball through up to `rounds` bounces that come by time `t`.
void bounceOrdinarily(const Billiard& billiard, BilliardBalls& balls, double t, std::size_t rounds);

} // namespace bouncelab::arena
