#include "ui/tools/arena/ball_seat.h"

#include "core/systems/arena/starts.h"

#include <numbers>

namespace bouncelab::sketch {
namespace {

/// A ball or a wall, from which the centre of another ball must keep a distance.
struct Obstacle {
    Point centre;
    const Piece* wall = nullptr;
    double distance = 0;
    bool pushes = false;

    [[nodiscard]] Point offsetOf(Point place) const {
        return place - (wall != nullptr ? nearestPoint(*wall, place) : centre);
    }
    [[nodiscard]] double gapAt(Point place) const { return norm(offsetOf(place)) - distance; }
};

const Obstacle* nearestTo(Point place, double reach, std::span<const Obstacle> all, const Obstacle* except) {
    const Obstacle* nearest = nullptr;
    for (double least = reach; const Obstacle& one : all) {
        if (const double gap = one.gapAt(place);
            &one != except && gap <= least && (one.pushes || gap >= -reach)) {
            least = gap;
            nearest = &one;
        }
    }
    return nearest;
}

/// The unit vector at the nearest multiple of 30°, if that is within `angle`. Those along an axis are exact.
Point steppedWay(Point way, double angle) {
    constexpr double high = std::numbers::sqrt3 / 2;
    for (Point step : {Point{1, 0}, Point{high, 0.5}, Point{0.5, high}}) {
        for (int quarter = 0; quarter < 4; ++quarter, step = leftOf(step)) {
            if (std::abs(angleBetween(way, step)) <= angle) {
                return step;
            }
        }
    }
    return way;
}

/// By Newton's method. Nothing if the two are nearly opposite, or have no such place nearby.
std::optional<Point> touchingBoth(const Obstacle& first, const Obstacle& second, Point place) {
    for (int step = 0; step < 8; ++step) {
        const Point one = unit(first.offsetOf(place));
        const Point other = unit(second.offsetOf(place));
        if (std::abs(cross(one, other)) < 0.2) {
            return std::nullopt;
        }
        place = place - withComponents(one, first.gapAt(place), other, second.gapAt(place));
    }
    return std::abs(first.gapAt(place)) + std::abs(second.gapAt(place)) < 1e-9 * first.distance
               ? std::optional(place)
               : std::nullopt;
}

} // namespace

Point seatAt(const Plan& plan, Point point, double radius, double doubt) {
    const std::optional<std::size_t> index = plan.pieceAt(point, std::max(radius, doubt));
    if (!index || plan.pieces[*index].isExit || plan.pieces[*index].type == PieceType::Pegs) {
        return point;
    }
    const Piece& wall = plan.pieces[*index];
    const double share = nearestShare(wall, point);
    const Point offset = point - wall.at(share);
    const Point normal = leftOf(tangentAt(wall, share));
    const bool isOnLeft = norm(offset) > doubt || normal.y == 0 ? dot(offset, normal) > 0 : normal.y > 0;
    return norm(offset) > std::max(radius, doubt) ? point
                                                  : wall.at(share) + normal * (isOnLeft ? radius : -radius);
}

Snap snappedToTouch(const Plan& plan, const Parameters& arena, Point point, double radius, double reach,
                    std::optional<std::size_t> own) {
    if (radius == 0) {
        return {point};
    }
    const arena::Starts starts(arena);
    const bool collide = arena::collides(arena);
    std::vector<Obstacle> obstacles;
    for (std::size_t ball = 0; ball < starts.listed(); ++ball) {
        if (const arena::Body& body = starts.traits(ball); ball != own && body.radius > 0) {
            obstacles.push_back(
                {.centre = body.position, .distance = body.radius + radius, .pushes = collide});
        }
    }
    const Box near = widened(boxOf(point), 2 * (radius + reach));
    for (std::size_t index = 0; index < plan.pieces.size(); ++index) {
        if (const Piece& piece = plan.pieces[index];
            overlap(plan.boxes[index], near) && !piece.isExit && piece.type != PieceType::Pegs) {
            obstacles.push_back({.wall = &piece, .distance = radius});
        }
    }
    const Obstacle* first = nearestTo(point, reach, obstacles, nullptr);
    if (first == nullptr) {
        return {point};
    }
    constexpr double widestPull = 0.2; // radians, so that other angles stay within reach of small balls
    const Point aimed = unit(first->offsetOf(point));
    const Point stepped =
        first->wall != nullptr ? aimed : steppedWay(aimed, std::min(reach / first->distance, widestPull));
    const Point foot = first->wall != nullptr ? nearestPoint(*first->wall, point) : first->centre;
    Point place = foot + stepped * first->distance;
    for (const Point tried : {foot + aimed * first->distance, place}) {
        const Obstacle* second = nearestTo(tried, reach, obstacles, first);
        if (const auto both = second != nullptr ? touchingBoth(*first, *second, tried) : std::nullopt) {
            place = *both;
            break;
        }
    }
    return {place, Snap::Kind::Touching};
}

} // namespace bouncelab::sketch
