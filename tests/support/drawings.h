#pragma once

// Arenas for tests and benchmarks.

#include "core/systems/arena/arena_model.h"
#include "core/systems/arena/piece.h"
#include "tests/support/changes.h"

#include <numbers>

namespace bouncelab::testing {

using arena::Piece;
using arena::PieceType;
using Pieces = std::vector<Piece>;

inline Piece segment(Point from, Point to) {
    return {.type = PieceType::Segment, .points = {from, to}};
}

inline Piece circle(Point centre, double radius) {
    return {.type = PieceType::Circle, .centre = centre, .radius = radius};
}

inline Piece arc(Point centre, double radius, double start, double end) {
    return {.type = PieceType::Arc, .centre = centre, .radius = radius, .start = start, .end = end};
}

inline Piece ellipse(Point centre, Point radii, double angle = 0) {
    return {.type = PieceType::Ellipse, .centre = centre, .radii = radii, .angle = angle};
}

inline Piece curve(Point a, Point b, Point c, Point d) {
    return {.type = PieceType::Curve, .points = {a, b, c, d}};
}

inline Piece pegs(Point first, std::size_t rows, std::size_t columns, double radius, Point pitch) {
    return {.type = PieceType::Pegs,
            .centre = first,
            .radius = radius,
            .rows = rows,
            .columns = columns,
            .pitch = pitch,
            .staggered = true};
}

inline Piece asExit(Piece piece) {
    piece.isExit = true;
    return piece;
}

inline Piece shaken(Piece piece, Point amplitude, double frequency) {
    piece.shake = amplitude;
    piece.frequency = frequency;
    return piece;
}

inline Pieces polygon(const std::vector<Point>& corners) {
    Pieces sides;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        sides.push_back(segment(corners[i], corners[(i + 1) % corners.size()]));
    }
    return sides;
}

inline Pieces box(Point low, Point high) {
    return polygon({low, {high.x, low.y}, high, {low.x, high.y}});
}

inline Pieces plus(Pieces pieces, const Pieces& more) {
    pieces.insert(pieces.end(), more.begin(), more.end());
    return pieces;
}

inline Pieces sinai() {
    return plus(box({0, 0}, {1, 1}), {circle({0.5, 0.5}, 0.25)});
}

inline Pieces stadium() {
    constexpr double quarter = std::numbers::pi / 2;
    return {segment({-1, -1}, {1, -1}), arc({1, 0}, 1, -quarter, quarter), segment({1, 1}, {-1, 1}),
            arc({-1, 0}, 1, quarter, 3 * quarter)};
}

inline Records piecesIn(const Pieces& pieces) {
    std::vector<Parameters> records;
    std::ranges::transform(pieces, std::back_inserter(records), arena::recordOf);
    return Records(std::move(records));
}

/// Not checked, so that faults can be tested.
inline Parameters arenaOf(const Pieces& pieces, Point position, Point velocity, Changes changes = {}) {
    return changed(changed(arenaModel().defaults(), {{"pieces", piecesIn(pieces)},
                                                     {"x", position.x},
                                                     {"y", position.y},
                                                     {"vx", velocity.x},
                                                     {"vy", velocity.y}}),
                   changes);
}

} // namespace bouncelab::testing
