#pragma once

// The vector path, for balls without friction: among a few lines and circles without gravity, and in a field
// of pegs under it. It takes the ordinary bounces, with the same bits as Mover, and leaves to Mover whatever
// is near an end, a tie, a graze or an exit.

#include "core/systems/arena/ball.h"
#include "core/systems/arena/shift.h"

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

class VectorPath;

/// A ball on its way to a time.
struct Trip {
    const VectorPath* path = nullptr;
    Ball* ball = nullptr;
    double until = 0;
    std::size_t stepsLeft = 0;
    /// If given, it is carried along as by DeviatingBall, and the ball stops where it must be rescaled.
    Neighbour* neighbour = nullptr;
};

/// Balls just after a bounce, with a column for each number. Only the first `count` places are set, and those
/// that fill up the last vector, since clearing the rest would cost more than a few bounces.
struct BallColumns {
    using Column = std::array<double, ballsInBlock>;

    Column x;
    Column y;
    Column vx;
    Column vy;
    Column time;
    Column remainder;
    Column retreatX; ///< As in Mover::flyOffSurface(); 0 after any other bounce.
    Column retreatY;
    Column element;
    Column bounces;
    Column mostBounces;
    Column until;
    /// Those of Neighbour: the shifts of x, y, vx and vy, and the delay.
    std::array<Column, 5> neighbours;
    std::size_t count = 0;
};

class VectorPath {
public:
    /// `world` must outlive it.
    VectorPath(const World& world, double ballRadius);

    /// False if it can help no ball in this world.
    [[nodiscard]] bool exists() const { return billiard_ || field_; }
    /// Whether it can help a ball on to time `t`. Coming back costs a step, so it pays only for several
    /// bounces.
    [[nodiscard]] bool suits(const Ball& ball, double t) const;
    /// Takes the balls that their paths suit through the bounces that it can, and returns the sum. Either all
    /// have a neighbour, or none has. Successive balls in one world share vectors, and must have one radius.
    /// Among pegs, a ball with fewer steps left than another may get further than it would alone.
    static std::uint64_t advance(std::span<Trip> trips);

    /// What the kernels need of the world.
    struct Rules {
        Tolerance tolerance;
        double gravity = 0;
        bool hasPoints = false; ///< The balls have only a skin.
        bool hasNeighbours = false;
        std::size_t bounces = 0; ///< The most of any ball.
    };

private:
    /// For at most ballsInBlock of this world, which it suits.
    std::uint64_t bounce(std::span<Trip* const> trips) const;

    const World& world_;
    Mover mover_;
    bool hasPoints_;
    std::optional<Billiard> billiard_;
    std::optional<PegField> field_;
};

void bounceInBilliard(const Billiard& billiard, const VectorPath::Rules& rules, BallColumns& balls);
void bounceAmongPegs(const PegField& field, const VectorPath::Rules& rules, BallColumns& balls);

} // namespace bouncelab::arena
