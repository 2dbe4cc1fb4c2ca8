#pragma once

#include "core/math/plane.h"
#include "core/systems/arena/arena_parameters.h"

namespace bouncelab::arena {

/// A record of `pieces` as plain numbers. Members that its type does not have are ignored.
struct Piece {
    PieceType type = PieceType::Segment;
    std::array<Point, 4> points{}; ///< The two ends of a segment, or a curve's four points.
    Point centre;                  ///< Of pegs, the first one's.
    double radius = 0;
    double start = 0; ///< An arc's angles.
    double end = 0;
    Point radii; ///< An ellipse's, and how it is turned.
    double angle = 0;
    std::size_t rows = 1;
    std::size_t columns = 1;
    Point pitch{1, 1};
    bool staggered = false;

    std::string name;
    bool isExit = false;
    std::optional<double> restitution;
    Point shake;
    double frequency = 1;

    [[nodiscard]] bool shakes() const { return shake != Point{} && frequency > 0; }
    /// How far an arc turns, from 0 to 2π.
    [[nodiscard]] double sweep() const;
    /// The point at `share`, from 0 to 1, of the way along the piece, or round its first peg.
    [[nodiscard]] Point at(double share) const;
    [[nodiscard]] Point peg(std::size_t row, std::size_t column) const;
    /// Whether it has two ends.
    [[nodiscard]] bool isOpen() const;
    /// Holds it while it is not displaced.
    [[nodiscard]] Box box() const;
    /// A line from which the piece, or its first peg, strays by about `tolerance` at most, where it lies
    /// within `visible`.
    [[nodiscard]] std::vector<Point> outline(double tolerance, const Box& visible) const;

    bool operator==(const Piece&) const = default;
};

Piece pieceOf(const Parameters& record);
std::vector<Piece> piecesOf(const Parameters& arena);
/// Throws InputError for a number that is out of range.
Parameters recordOf(const Piece& piece);

/// As a closed line.
std::vector<Point> cornersOf(const Box& box);

/// For a message: piece 3, or piece 3 ("Funnel").
std::string pieceTitle(std::size_t index, const std::string& name);
std::string pieceTitle(const Parameters& arena, std::size_t index);

} // namespace bouncelab::arena
