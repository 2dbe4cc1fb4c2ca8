#pragma once

#include "core/systems/arena/ball.h"
#include "core/systems/arena/outline.h"

#include <utility>

namespace bouncelab::arena {

/// What a piece has received from each kilogram of a ball that it carries.
struct Load {
    std::uint32_t piece = 0;
    Point impulse;
    double normal = 0; ///< The integral of the normal force.
};

/// Along the ball's present path, up to `elapsed`. Those that are not needed are 0.
std::array<Load, 2> loadsUpTo(const Ball& ball, const World& world, const Body& traits, double elapsed);

/// What the pieces have received from balls.
class WallLoads {
public:
    WallLoads(const World& world, std::size_t pieces)
        : impulses_(pieces), untouched_(Outline(world).lengthsOf(pieces)) {}

    void add(std::uint32_t piece, Point impulse, double normal) {
        impulses_[piece] = impulses_[piece] + impulse;
        if (normal > 0) {
            touchedLength_ += std::exchange(untouched_[piece], 0);
            pressureImpulse_ += touchedLength_ > 0 ? normal / touchedLength_ : 0;
        }
    }

    [[nodiscard]] std::vector<Point> impulses() && { return std::move(impulses_); }
    [[nodiscard]] bool hasWalls() const {
        return touchedLength_ > 0 ||
               std::ranges::any_of(untouched_, [](double length) { return length > 0; });
    }
    /// The sum of the normal impulses, each over the length of the pieces that had been touched by then. A
    /// wall that no ball can reach thus has no part in the pressure.
    [[nodiscard]] double pressureImpulse() const { return pressureImpulse_; }
    [[nodiscard]] std::size_t footprint() const {
        return impulses_.size() * (sizeof(Point) + sizeof(double));
    }

private:
    std::vector<Point> impulses_;
    std::vector<double> untouched_; ///< The length of each piece, until it is touched.
    double touchedLength_ = 0;
    double pressureImpulse_ = 0;
};

} // namespace bouncelab::arena
