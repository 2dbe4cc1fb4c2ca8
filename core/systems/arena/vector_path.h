#pragma once

// The vector path, for balls without friction: among a few lines and circles without gravity, and in a field
// of pegs under it. It takes the ordinary bounces, with the same bits as Mover, and leaves to Mover whatever
// is near an end, a tie, a graze or an exit.

#include "core/systems/arena/ball.h"

namespace bouncelab::arena {

inline constexpr std::size_t ballsInBlock = 256;

struct Billiard {
    struct Side {
        Line line;
        double reach = 0;
        double element = 0; ///< Its index; −1 for an exit.
        double restitution = 0;
    };
    struct Circle {
        Point centre;
        double radius = 0;
        double reach = 0;
        double element = 0;
        double restitution = 0;
        double innerBend = 0;
        double outerBend = 0;
    };

    /// Nothing for a world that is not of this kind.
    static std::optional<Billiard> of(const World& world, double ballRadius);

    std::vector<Side> sides;
    std::vector<Circle> circles;
    std::vector<Point> dots;
    double dotReach = 0; ///< A little more than the true one: a dot is only a warning.
};

/// Balls just after a bounce, with a column for each number. Unused places hold balls at rest.
struct BallColumns {
    using Column = std::array<double, ballsInBlock>;

    Column x{};
    Column y{};
    Column vx{};
    Column vy{};
    Column time{};
    Column remainder{};
    Column retreatX{}; ///< As in Mover::flyOffSurface(); 0 after any other bounce.
    Column retreatY{};
    Column element{};
    Column bounces{};
    std::size_t count = 0;
};

class VectorPath {
public:
    /// `world` must outlive it.
    VectorPath(const World& world, double ballRadius);

    /// Whether it can help a ball on to time `t`. Coming back costs a step, so it pays only for several
    /// bounces.
    [[nodiscard]] bool suits(const Ball& ball, double t) const;
    /// Takes the balls that it suits through about `bounces` each at most, and returns the sum.
    std::uint64_t advance(std::span<Ball> balls, double t, std::size_t bounces) const;

    /// What the kernels need of the world.
    struct Rules {
        Tolerance tolerance;
        double gravity = 0;
        bool hasPoints = false; ///< The balls have only a skin.
        double until = 0;
        std::size_t bounces = 0;
    };

private:
    const World& world_;
    Mover mover_;
    bool hasPoints_;
    std::optional<Billiard> billiard_;
    std::optional<PegField> field_;
};

void bounceInBilliard(const Billiard& billiard, const VectorPath::Rules& rules, BallColumns& balls);
void bounceAmongPegs(const PegField& field, const VectorPath::Rules& rules, BallColumns& balls);

} // namespace bouncelab::arena
