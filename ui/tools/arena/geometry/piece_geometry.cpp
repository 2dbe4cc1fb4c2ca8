#include "ui/tools/arena/geometry/piece_geometry.h"

#include <map>
#include <numbers>

namespace bouncelab::sketch {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

double nearestShareOfArc(const Piece& piece, Point point) {
    const Point first = heading(piece.type == PieceType::Arc ? piece.start : 0);
    const double signedTurn = angleBetween(first, point - piece.centre);
    const double turn = signedTurn < 0 ? signedTurn + fullTurn : signedTurn;
    if (turn < piece.sweep()) {
        return turn / piece.sweep();
    }
    return turn - piece.sweep() < fullTurn - turn ? 1 : 0;
}

double nearestShareBySearch(const Piece& piece, Point point) {
    constexpr int samples = 32;
    const auto slope = [&](double share) { return dot(piece.at(share) - point, tangentAt(piece, share)); };
    const auto distance = [&](double share) { return norm(piece.at(share) - point); };
    double best = distance(0) <= distance(1) ? 0 : 1;
    double before = slope(0);
    for (int i = 1; i <= samples; ++i) {
        const double now = slope(1.0 * i / samples);
        if (before < 0 && now >= 0) {
            const double share = rootBetween((i - 1.0) / samples, 1.0 * i / samples, slope);
            best = distance(share) < distance(best) ? share : best;
        }
        before = now;
    }
    return best;
}

} // namespace

Plan::Plan(Pieces all) : pieces(std::move(all)), boxes(pieces.size()) {
    std::ranges::transform(pieces, boxes.begin(), &Piece::box);
}

Box Plan::bounds() const {
    Box all = emptyBox;
    for (const Box& box : boxes) {
        all = joined(all, box);
    }
    return all;
}

Box Plan::boxOf(const Indices& chosen) const {
    Box all = emptyBox;
    for (const std::size_t index : chosen) {
        all = joined(all, boxes[index]);
    }
    return all;
}

std::optional<std::size_t> Plan::pieceAt(Point point, double reach) const {
    const Box near = widened(bouncelab::boxOf(point), reach);
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        if (!overlap(boxes[index], near)) {
            continue;
        }
        const Piece& piece = pieces[index];
        if (piece.type == PieceType::Pegs) {
            found = found.value_or(index);
        } else if (const double distance = norm(nearestPoint(piece, point) - point); distance <= reach) {
            reach = distance;
            found = index;
        }
    }
    return found;
}

Indices Plan::within(const Box& box) const {
    Indices inside;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (joined(box, boxes[index]) == box) {
            inside.push_back(index);
        }
    }
    return inside;
}

Indices Plan::joinedTo(const Indices& chosen) const {
    // Along a slant, so that the ends of an upright wall do not all share one key.
    const auto keyOf = [](Point place) { return place.x + place.y / std::numbers::pi; };
    const double rounding = roundingOf(bounds());
    std::multimap<double, std::pair<Point, std::size_t>> waiting;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        for (const End& end : endsOf(pieces[index])) {
            waiting.emplace(keyOf(end.place), std::pair{end.place, index});
        }
    }
    Indices found = chosen;
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const End& end : endsOf(pieces[found[next]])) {
            auto other = waiting.lower_bound(keyOf(end.place) - 2 * rounding);
            while (other != waiting.end() && other->first <= keyOf(end.place) + 2 * rounding) {
                const bool meets = norm(other->second.first - end.place) <= rounding;
                if (meets) {
                    found.push_back(other->second.second);
                }
                other = meets ? waiting.erase(other) : std::next(other);
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<End> endsOf(const Piece& piece) {
    if (!piece.isOpen()) {
        return {};
    }
    return {{piece.at(0), -tangentAt(piece, 0)}, {piece.at(1), tangentAt(piece, 1)}};
}

Point tangentAt(const Piece& piece, double share) {
    const auto& [a, b, c, d] = piece.points;
    const double rest = 1 - share;
    switch (piece.type) {
    case PieceType::Segment:
        return unit(b - a);
    case PieceType::Curve: {
        const Point way = (b - a) * (rest * rest) + (c - b) * (2 * rest * share) + (d - c) * (share * share);
        // A control point may lie on its end, and then the other one sets the direction.
        const Point wider = share < 0.5 ? c - a : d - b;
        return unit(way != Point{} ? way : wider != Point{} ? wider : d - a);
    }
    case PieceType::Ellipse: {
        const Point round = heading(share * fullTurn);
        return unit(turned({-piece.radii.x * round.y, piece.radii.y * round.x}, heading(piece.angle)));
    }
    default:
        return leftOf(heading((piece.type == PieceType::Arc ? piece.start : 0) + share * piece.sweep()));
    }
}

double nearestShare(const Piece& piece, Point point) {
    switch (piece.type) {
    case PieceType::Segment: {
        const Point way = piece.points[1] - piece.points[0];
        return dot(way, way) > 0 ? std::clamp(dot(point - piece.points[0], way) / dot(way, way), 0.0, 1.0)
                                 : 0;
    }
    case PieceType::Curve:
    case PieceType::Ellipse:
        return nearestShareBySearch(piece, point);
    default:
        return nearestShareOfArc(piece, point);
    }
}

Point nearestPoint(const Piece& piece, Point point) {
    Point nearest = piece.at(nearestShare(piece, point));
    // A point of a level or upright line keeps both its own digits and the line's.
    if (piece.type == PieceType::Segment) {
        const auto& [a, b, c, d] = piece.points;
        if (a.x == b.x) {
            nearest = {a.x, std::clamp(point.y, std::min(a.y, b.y), std::max(a.y, b.y))};
        } else if (a.y == b.y) {
            nearest = {std::clamp(point.x, std::min(a.x, b.x), std::max(a.x, b.x)), a.y};
        }
    }
    return nearest;
}

double roundingOf(const Box& box) {
    // An arc's end comes from a centre that may lie far outside its box.
    return 1e-12 * std::max({-box.x.low, box.x.high, -box.y.low, box.y.high});
}

double tidied(double value, double size) {
    if (!(size > 1e-100)) {
        return value;
    }
    const double unitsInOne = std::pow(10.0, std::max(0.0, 9 - std::ceil(std::log10(size))));
    const double decimal = std::round(value * unitsInOne) / unitsInOne + 0.0;
    return std::abs(decimal - value) <= 4 * std::numeric_limits<double>::epsilon() * size ? decimal : value;
}

Point onGrid(Point point, double step) {
    const auto rounded = [step](double value) {
        const double multiple = std::round(value / step) * step + 0.0;
        return tidied(multiple, std::abs(multiple));
    };
    return step > 0 ? Point{rounded(point.x), rounded(point.y)} : point;
}

double angleBetween(Point from, Point to) {
    return std::atan2(cross(from, to), dot(from, to));
}

Piece segmentBetween(Point from, Point to) {
    return {.type = PieceType::Segment, .points = {from, to}};
}

Piece arcBetween(Point from, Point to, double sweep) {
    constexpr double slightest = 2e-3;
    if (std::abs(sweep) < slightest || std::abs(sweep) > fullTurn - slightest || from == to) {
        return segmentBetween(from, to);
    }
    if (sweep < 0) {
        std::swap(from, to);
    }
    const double size = norm(from) + norm(to);
    const Point rough = (from + to) / 2 + leftOf(to - from) / (2 * std::tan(std::abs(sweep) / 2));
    const Point centre{tidied(rough.x, size), tidied(rough.y, size)};
    const double start = angleBetween({1, 0}, from - centre);
    const double end = angleBetween({1, 0}, to - centre);
    return {.type = PieceType::Arc,
            .centre = centre,
            .radius = tidied(norm(from - centre), size),
            .start = start,
            .end = end < start ? end + fullTurn : end};
}

double sweepThrough(Point from, Point via, Point to) {
    return 2 * angleBetween(via - from, to - via);
}

Piece withTraitsOf(const Piece& model, Piece shape) {
    shape.name = model.name;
    shape.isExit = model.isExit;
    shape.restitution = model.restitution;
    shape.shake = model.shake;
    shape.frequency = model.frequency;
    return shape;
}

} // namespace bouncelab::sketch
