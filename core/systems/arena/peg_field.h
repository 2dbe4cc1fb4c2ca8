#pragma once

#include "core/systems/arena/hit.h"

namespace bouncelab::arena {

/// The part of a field of pegs in which a falling ball of one size can meet nothing else, and only one peg at
/// a time.
struct PegField {
    /// Nothing if the world has no such part.
    static std::optional<PegField> of(const World& world, double ballRadius);

    [[nodiscard]] bool holds(Point point) const {
        return room.x.contains(point.x) && room.y.contains(point.y);
    }

    const Element* element = nullptr;
    Box room;
    Point first;
    Point pitch;
    Point density; ///< 1 over the pitch.
    Point last;    ///< The last column and row.
    double indent = 0;
    double distance = 0; ///< Between the centres of a peg and a ball that touch.
    double gravity = 0;
    double fallSpeed = 0; ///< The mean speed of a fall from rest by one and a half rows.
    double skin = 0;
    double enough = 0; ///< The rounding of a squared distance.
};

/// The first peg that a flight meets, if it gets there within the field's room and in no special way.
std::optional<Hit> firstPeg(const PegField& field, Point position, Point velocity);

} // namespace bouncelab::arena
