#pragma once

#include "core/systems/arena/peg_field.h"

namespace bouncelab::arena {

struct Flight {
    static constexpr double jerk = 0;

    Point position;
    Point velocity;
    double gravity = 0;

    [[nodiscard]] double xAt(double t) const { return position.x + velocity.x * t; }
    [[nodiscard]] double yAt(double t) const { return position.y + (velocity.y - gravity * t / 2) * t; }
    [[nodiscard]] Motion at(double t) const {
        return {{xAt(t), yAt(t)}, {velocity.x, velocity.y - gravity * t}, {0, -gravity}};
    }
};

struct FlightEnd {
    Hit hit;              ///< With no element, the flight is only to be taken up again from there.
    bool escapes = false; ///< Or it then leaves all pieces behind for good.
};

/// For a flight that begins at `since`. Faces stop the ball only at a depth of `margin`. `field` is a
/// shortcut.
FlightEnd endOf(const Flight& flight, const World& world, Instant since, double radius, double margin,
                const PegField* field = nullptr);

} // namespace bouncelab::arena
