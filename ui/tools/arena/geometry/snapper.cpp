#include "ui/tools/arena/geometry/snapper.h"

namespace bouncelab::sketch {
namespace {

/// Keeps the candidate that misses by least, among those within reach.
struct Closest {
    double reach;
    std::optional<Point> best;

    void offer(Point candidate, double miss) {
        if (miss < reach) {
            reach = miss;
            best = candidate;
        }
    }
};

} // namespace

void Snapper::forEachNear(Point point, double reach, const auto& visit) const {
    const Box near = widened(boxOf(point), reach);
    for (std::size_t index = 0; index < plan_.pieces.size(); ++index) {
        if (overlap(plan_.boxes[index], near) && plan_.pieces[index].type != PieceType::Pegs &&
            !std::ranges::binary_search(ignored_, index)) {
            visit(plan_.pieces[index], plan_.boxes[index]);
        }
    }
}

Snap Snapper::snap(Point point, std::optional<Point> from) const {
    if (const auto end = endNear(point)) {
        return {*end, Snap::Kind::End};
    }
    if (const auto touch = from && rules_.tangents ? pointOfTangency(point, *from) : std::nullopt) {
        return {*touch, Snap::Kind::Tangent};
    }
    if (const auto place = onPiece(point)) {
        return {*place, Snap::Kind::OnPiece};
    }
    if (const auto onward = from ? alongTangent(point, *from) : std::nullopt) {
        return {*onward, Snap::Kind::Tangent};
    }
    return {onGrid(point, rules_.grid)};
}

std::optional<Point> Snapper::endNear(Point point) const {
    Closest closest{rules_.ends ? rules_.reach : 0};
    forEachNear(point, rules_.reach, [&](const Piece& piece, const Box& /*box*/) {
        for (const End& end : endsOf(piece)) {
            // Where an arc meets another piece, that one's end has the exact digits.
            closest.offer(end.place,
                          norm(end.place - point) + (piece.type == PieceType::Arc ? rules_.reach / 1000 : 0));
        }
    });
    return closest.best;
}

std::optional<Point> Snapper::onPiece(Point point) const {
    Closest closest{rules_.ends ? 0.7 * rules_.reach : 0};
    forEachNear(point, rules_.reach, [&](const Piece& piece, const Box& /*box*/) {
        closest.offer(nearestPoint(piece, onGrid(point, rules_.grid)),
                      norm(nearestPoint(piece, point) - point));
    });
    return closest.best;
}

std::optional<Point> Snapper::pointOfTangency(Point point, Point from) const {
    constexpr int samples = 64;
    Closest closest{1.5 * rules_.reach};
    forEachNear(point, rules_.reach, [&](const Piece& piece, const Box& /*box*/) {
        const auto lean = [&](double share) {
            return cross(piece.at(share) - from, tangentAt(piece, share));
        };
        for (int i = 0; piece.type != PieceType::Segment && i < samples; ++i) {
            const double low = 1.0 * i / samples;
            const double high = (i + 1.0) / samples;
            if ((lean(low) < 0) != (lean(high) < 0)) {
                const Point touch = piece.at(rootBetween(low, high, lean));
                closest.offer(touch, norm(touch - from) > rules_.reach ? norm(touch - point) : HUGE_VAL);
            }
        }
    });
    return closest.best;
}

std::optional<Point> Snapper::alongTangent(Point point, Point from) const {
    Closest closest{rules_.reach};
    for (const Point way : tangentsFrom(from)) {
        if (dot(point - from, way) > 2 * rules_.reach) {
            const Point onward = from + way * dot(onGrid(point, rules_.grid) - from, way);
            const double size = norm(from) + norm(onward);
            closest.offer({tidied(onward.x, size), tidied(onward.y, size)},
                          std::abs(cross(way, point - from)));
        }
    }
    return closest.best;
}

std::vector<Point> Snapper::tangentsFrom(Point place) const {
    std::vector<Point> ways;
    if (!rules_.tangents) {
        return ways;
    }
    forEachNear(place, rules_.reach, [&](const Piece& piece, const Box& box) {
        const std::size_t before = ways.size();
        for (const End& end : endsOf(piece)) {
            if (norm(end.place - place) <= roundingOf(box)) {
                ways.push_back(end.outward);
            }
        }
        if (const double share = nearestShare(piece, place);
            ways.size() == before && norm(piece.at(share) - place) <= roundingOf(box)) {
            ways.insert(ways.end(), {tangentAt(piece, share), -tangentAt(piece, share)});
        }
    });
    return ways;
}

Point Snapper::alignedAt(Point place, Point way) const {
    const std::vector<Point> tangents = tangentsFrom(place);
    // In radians. From a free end, a piece is far more likely meant to go on smoothly.
    Closest closest{tangents.size() == 1 ? 0.9 : 0.35};
    for (const Point tangent : tangents) {
        closest.offer(tangent, std::abs(angleBetween(way, tangent)));
    }
    return closest.best.value_or(way);
}

std::optional<Point> Snapper::touchedBy(Point centre, double radius) const {
    Closest closest{rules_.tangents && radius > rules_.reach ? rules_.reach : 0};
    forEachNear(centre, radius + rules_.reach, [&](const Piece& piece, const Box& /*box*/) {
        const double share = nearestShare(piece, centre);
        const Point touch = nearestPoint(piece, centre);
        if (std::abs(dot(unit(touch - centre), tangentAt(piece, share))) < 1e-9) { // not past its end
            closest.offer(touch, std::abs(norm(touch - centre) - radius));
        }
    });
    return closest.best;
}

} // namespace bouncelab::sketch
