#include "core/systems/arena/piece.h"

#include <numbers>

namespace bouncelab::arena {
namespace {

/// Calls `visit(key, member)` for each real number that the piece's type has.
template <class SomePiece, class Visit>
void visitNumbers(SomePiece& piece, Visit visit) {
    using enum PieceType;
    namespace key = keys::piece;
    const PieceType type = piece.type;
    if (type == Segment || type == Curve) {
        for (std::size_t i = 0; i < (type == Segment ? 2U : 4U); ++i) {
            visit(key::xs[i], piece.points[i].x);
            visit(key::ys[i], piece.points[i].y);
        }
    } else {
        visit(key::x, piece.centre.x);
        visit(key::y, piece.centre.y);
    }
    if (type == Circle || type == Arc || type == Pegs) {
        visit(key::radius, piece.radius);
    }
    if (type == Arc) {
        visit(key::start, piece.start);
        visit(key::end, piece.end);
    } else if (type == Ellipse) {
        visit(key::rx, piece.radii.x);
        visit(key::ry, piece.radii.y);
        visit(key::angle, piece.angle);
    } else if (type == Pegs) {
        visit(key::pitchX, piece.pitch.x);
        visit(key::pitchY, piece.pitch.y);
    }
    visit(key::shakeX, piece.shake.x);
    visit(key::shakeY, piece.shake.y);
    visit(key::shakeFrequency, piece.frequency);
}

} // namespace

double Piece::sweep() const {
    constexpr double turn = 2 * std::numbers::pi;
    const double difference = end - start;
    if (type != PieceType::Arc || difference > turn * (1 - 1e-14)) {
        return turn;
    }
    return difference >= 0 ? difference : difference - turn * std::floor(difference / turn);
}

Point Piece::at(double share) const {
    const double rest = 1 - share;
    switch (type) {
    case PieceType::Segment:
        return points[0] * rest + points[1] * share;
    case PieceType::Curve:
        return points[0] * (rest * rest * rest) + points[1] * (3 * rest * rest * share) +
               points[2] * (3 * rest * share * share) + points[3] * (share * share * share);
    case PieceType::Ellipse: {
        const Point round = heading(share * sweep());
        return centre + turned({radii.x * round.x, radii.y * round.y}, heading(angle));
    }
    case PieceType::Arc:
        return centre + heading(share == 1 && isOpen() ? end : start + share * sweep()) * radius;
    default:
        return centre + heading(share * sweep()) * radius;
    }
}

Point Piece::peg(std::size_t row, std::size_t column) const {
    const double across = static_cast<double>(column) + (staggered && row % 2 == 1 ? 0.5 : 0);
    return {centre.x + across * pitch.x, centre.y - static_cast<double>(row) * pitch.y};
}

bool Piece::isOpen() const {
    return type == PieceType::Segment || type == PieceType::Curve || sweep() < 2 * std::numbers::pi;
}

Box Piece::box() const {
    switch (type) {
    case PieceType::Pegs:
        return widened(joined(joined(boxOf(centre), peg(rows - 1, 0)), peg(rows > 1 ? 1 : 0, columns - 1)),
                       radius);
    case PieceType::Ellipse: {
        const Point axis = heading(angle);
        return widened(boxOf(centre), Point{norm({radii.x * axis.x, radii.y * axis.y}),
                                            norm({radii.x * axis.y, radii.y * axis.x})});
    }
    case PieceType::Circle:
        return widened(boxOf(centre), radius);
    default:
        break;
    }
    Box all = joined(boxOf(at(0)), at(1));
    if (type == PieceType::Arc) {
        constexpr double quarter = std::numbers::pi / 2;
        for (int i = static_cast<int>(std::ceil(start / quarter)); i * quarter < start + sweep(); ++i) {
            all = joined(all, centre + heading(i * quarter) * radius);
        }
    }
    if (type == PieceType::Curve) {
        // The extremes are where a coordinate's derivative, a·s² + 2b·s + c, vanishes.
        for (const auto axis : {&Point::x, &Point::y}) {
            const double c = (points[1] - points[0]).*axis;
            const double b = (points[2] - points[1]).*axis - c;
            const double a = (points[3] - points[2]).*axis - c - 2 * b;
            const double q = -b - std::copysign(std::sqrt(b * b - a * c), b);
            for (const double share : {q / a, c / q}) {
                all = share > 0 && share < 1 ? joined(all, at(share)) : all;
            }
        }
    }
    return all;
}

std::vector<Point> Piece::outline(double tolerance, const Box& visible) const {
    constexpr std::size_t mostPoints = 2000;
    std::vector<Point> line{at(0)};
    const auto refine = [&](const auto& self, double from, double to, Point last) -> void {
        const double half = (from + to) / 2;
        const Point middle = at(half);
        const double sag = norm(middle - (line.back() + last) / 2);
        const bool seen = overlap(widened(joined(boxOf(line.back()), last), 2 * sag), visible);
        if (to - from > 1.0 / 8 ||
            (seen && sag > tolerance && to - from > 1e-15 && line.size() < mostPoints)) {
            self(self, from, half, middle);
            self(self, half, to, last);
        } else {
            line.push_back(last);
        }
    };
    if (type == PieceType::Segment) {
        line.push_back(at(1));
    } else {
        refine(refine, 0, 1, at(1));
    }
    return line;
}

Piece pieceOf(const Parameters& record) {
    const auto& tables = pieceTables();
    Piece piece{.type = static_cast<PieceType>(std::ranges::find(tables, &record.table()) - tables.begin()),
                .name = record.text(keys::record::name),
                .isExit = !isWall(record)};
    visitNumbers(piece, [&](NumberKey key, double& member) { member = record.number(key); });
    if (piece.type == PieceType::Pegs) {
        piece.rows = record.count(keys::piece::rows);
        piece.columns = record.count(keys::piece::columns);
        piece.staggered = record.flag(keys::piece::staggered);
    }
    if (record.isSet(keys::piece::restitution)) {
        piece.restitution = record.number(keys::piece::restitution);
    }
    return piece;
}

std::vector<Piece> piecesOf(const Parameters& arena) {
    const std::span<const Parameters> records = arena.records(keys::arena::pieces);
    std::vector<Piece> pieces(records.size());
    std::ranges::transform(records, pieces.begin(), pieceOf);
    return pieces;
}

Parameters recordOf(const Piece& piece) {
    Parameters record(*pieceTables()[static_cast<std::size_t>(piece.type)]);
    record.set(keys::record::name, piece.name);
    record.set(keys::piece::role, piece.isExit ? "exit" : "wall");
    visitNumbers(piece, [&](NumberKey key, double member) { record.set(key, member); });
    if (piece.type == PieceType::Pegs) {
        record.set(keys::piece::rows, static_cast<double>(piece.rows));
        record.set(keys::piece::columns, static_cast<double>(piece.columns));
        record.set(keys::piece::staggered, piece.staggered);
    }
    if (piece.restitution) {
        record.set(keys::piece::restitution, *piece.restitution);
    }
    return record;
}

std::vector<Point> cornersOf(const Box& box) {
    return {{box.x.low, box.y.low},
            {box.x.high, box.y.low},
            {box.x.high, box.y.high},
            {box.x.low, box.y.high},
            {box.x.low, box.y.low}};
}

std::string pieceTitle(std::size_t index, const std::string& name) {
    return name.empty() ? Core::tr("piece {}", index) : Core::tr("piece {} ({})", index, describe(name));
}

std::string pieceTitle(const Parameters& arena, std::size_t index) {
    return pieceTitle(index, arena.records(keys::arena::pieces)[index].text(keys::record::name));
}

} // namespace bouncelab::arena
