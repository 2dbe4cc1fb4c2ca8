#pragma once

#include "core/systems/arena/piece.h"

namespace bouncelab::sketch {

using arena::Piece;
using arena::PieceType;
using Pieces = std::vector<Piece>;
using Indices = std::vector<std::size_t>; ///< Of pieces, ascending.
/// Pieces that take the places of others.
using Changes = std::vector<std::pair<std::size_t, Piece>>;

/// Pieces with their boxes, by which a search passes over those that are far away.
struct Plan {
    Plan() = default;
    explicit Plan(Pieces all);

    Pieces pieces;
    std::vector<Box> boxes;

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] Box boxOf(const Indices& chosen) const;
    /// The nearest piece within `reach`, or else the field of pegs that holds the point.
    [[nodiscard]] std::optional<std::size_t> pieceAt(Point point, double reach) const;
    [[nodiscard]] Indices within(const Box& box) const;
    /// `chosen`, and all that hang together with them end to end.
    [[nodiscard]] Indices joinedTo(const Indices& chosen) const;
};

struct End {
    Point place;
    Point outward; ///< The unit vector along which the piece would go on.
};

/// The first and the last, or none.
std::vector<End> endsOf(const Piece& piece);
/// The unit vector along the piece, the way in which Piece::at() goes.
Point tangentAt(const Piece& piece, double share);
double nearestShare(const Piece& piece, Point point);
/// Not for pegs.
Point nearestPoint(const Piece& piece, Point point);

/// How far apart rounding may leave two points of a piece with this box that should be one.
double roundingOf(const Box& box);
/// The short decimal that a sum or product of numbers of this `size` has missed by rounding, if there is one.
double tidied(double value, double size);
/// The nearest multiple of `step`, as a short decimal.
Point onGrid(Point point, double step);
double angleBetween(Point from, Point to);

Piece segmentBetween(Point from, Point to);
/// `sweep` is negative for a clockwise turn. With next to none, the arc is a segment.
Piece arcBetween(Point from, Point to, double sweep);
double sweepThrough(Point from, Point via, Point to);
/// The shape of `shape`, with the name, role, restitution and shaking of `model`.
Piece withTraitsOf(const Piece& model, Piece shape);

/// Bisects to the last bit. `function` has opposite signs at the two ends.
double rootBetween(double low, double high, const auto& function) {
    const bool rising = function(low) < 0;
    for (int halving = 0; halving < 56; ++halving) {
        const double middle = (low + high) / 2;
        ((function(middle) < 0) == rising ? low : high) = middle;
    }
    return (low + high) / 2;
}

} // namespace bouncelab::sketch
