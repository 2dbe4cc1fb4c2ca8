#include "ui/tools/arena/ball_placing.h"

#include "core/systems/arena/starts.h"
#include "ui/tools/arena/geometry/piece_geometry.h"

namespace bouncelab::sketch {

bool listsBalls(const Parameters& arena) {
    return arena.text(keys::arena::start) == "listed";
}

Point startOf(const Parameters& values) {
    return {values.number(keys::arena::x), values.number(keys::arena::y)};
}

void moveStart(Parameters& values, Point place) {
    values.set(keys::arena::x, place.x);
    values.set(keys::arena::y, place.y);
}

std::optional<std::size_t> listedBallAt(const Parameters& arena, Point point, double reach) {
    std::optional<std::size_t> found;
    const arena::Starts starts(arena);
    for (std::size_t ball = 0; starts.isListed() && ball < arena.records(keys::arena::bodies).size();
         ++ball) {
        if (const double miss = norm(starts.traits(ball).position - point) - starts.traits(ball).radius;
            miss <= reach) {
            reach = miss;
            found = ball;
        }
    }
    return found;
}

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

void pourFrom(Parameters& arena, const Box& box, std::size_t balls) {
    constexpr double pouringSeconds = 5;
    const double size = norm({box.x.low, box.y.low}) + norm({box.x.high, box.y.high});
    arena.set(keys::arena::start, "random");
    moveStart(arena, {tidied(box.x.middle(), size), tidied(box.y.middle(), size)});
    arena.set(keys::arena::spreadX, tidied(box.x.length(), size));
    arena.set(keys::arena::spreadY, tidied(box.y.length(), size));
    arena.set(keys::arena::balls, static_cast<double>(balls));
    if (arena.number(keys::arena::gravity) > 0) {
        arena.set(keys::arena::interval, pouringSeconds / static_cast<double>(balls));
    } else if (arena.number(keys::arena::randomSpeed) == 0 && arena.number(keys::arena::vx) == 0 &&
               arena.number(keys::arena::vy) == 0) {
        arena.set(keys::arena::randomSpeed, 1.0); // nothing else would move them
    }
}

} // namespace bouncelab::sketch
