#include "ui/tools/arena/ball_placing.h"

#include "ui/tools/arena/geometry/piece_geometry.h"

namespace bouncelab::sketch {

bool listsBalls(const Parameters& arena) {
    return arena::hasList(arena);
}

bool takesBalls(const Parameters& arena) {
    return listsBalls(arena) || (arena::collides(arena) && arena.text(keys::arena::start) == "random");
}

Parameters nextBall(const Parameters& arena) {
    Parameters ball(arena::bodyTable());
    const std::span<const Parameters> listed = arena.records(keys::arena::bodies);
    for (const NumberKey key : {keys::arena::radius, keys::arena::mass, keys::arena::inertia}) {
        if (listsBalls(arena) && !listed.empty() && listed.back().isSet(key)) {
            ball.set(key, listed.back().number(key));
        }
    }
    return ball;
}

double radiusOf(const Parameters& ball, const Parameters& arena) {
    return ball.isSet(keys::arena::radius) ? ball.number(keys::arena::radius)
                                           : arena.number(keys::arena::ballRadius);
}

Point throwHandleOf(const Parameters& ball, const Parameters& arena, double pixel) {
    const Point arrow = Point{ball.number(keys::arena::vx), ball.number(keys::arena::vy)} * arrowSeconds;
    // On the centre it would take the drags that move the ball.
    return startOf(ball) +
           (norm(arrow) > 12 * pixel ? arrow : unit(arrow) * (radiusOf(ball, arena) + 22 * pixel));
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

std::vector<arena::Body> ballsAtFault(const Parameters& arena, const Problem& problem) {
    const arena::Starts starts(arena);
    std::size_t named = 0;
    while (named < starts.listed() && !problem.key.starts_with(pathTo(keys::arena::bodies, named) + '.')) {
        ++named;
    }
    std::vector<arena::Body> balls;
    for (std::size_t ball = 0; named < starts.listed() && ball < starts.listed(); ++ball) {
        const arena::Body& one = starts.traits(ball);
        const arena::Body& culprit = starts.traits(named);
        if (ball == named || (arena::collides(arena) && norm(one.position - culprit.position) <
                                                            (one.radius + culprit.radius) * (1 - 1e-12))) {
            balls.push_back(one);
        }
    }
    return balls;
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
