// The arithmetic follows FlightSearch, onSurface(), Mover::bounce() and DeviatingBall, operation by
// operation.

#include "core/systems/arena/vector_path.h"

#include "core/math/vector_targets.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/arena/kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::arena::HWY_NAMESPACE {

using namespace bouncelab::HWY_NAMESPACE;
using Rules = VectorPath::Rules;

constexpr double never = 1e300;

HWY_INLINE Lanes least(const Lanes& a, const Lanes& b) {
    return hn::Min(a.raw, b.raw);
}

HWY_INLINE Lanes greatest(const Lanes& a, const Lanes& b) {
    return hn::Max(a.raw, b.raw);
}

#include "core/math/split_time-inl.h"
#include "core/systems/arena/peg_march-inl.h"

/// Blends are among the slowest instructions here, and these do without where they can.
HWY_INLINE void keep(Flags wanted, bool allWanted, const Lanes& value, double& place) {
    (allWanted ? value : select(wanted, value, Lanes::load(&place))).store(&place);
}

/// For a number that is 0 where `wanted`.
HWY_INLINE void fill(Lanes& number, Flags wanted, const Lanes& value) {
    number = hn::Or(number.raw, zeroUnless(wanted, value).raw);
}

HWY_INLINE Lanes negatedIf(Flags wanted, const Lanes& value) {
    return hn::Xor(value.raw, zeroUnless(wanted, -0.0).raw);
}

/// The flights of a vector of balls.
struct Flights {
    HWY_INLINE Flights(const BallColumns& balls, std::size_t i)
        : x(Lanes::load(&balls.x[i])), y(Lanes::load(&balls.y[i])), vx(Lanes::load(&balls.vx[i])),
          vy(Lanes::load(&balls.vy[i])) {}

    template <bool Falls>
    [[nodiscard]] HWY_INLINE Flights after(const Lanes& t, double gravity) const {
        Flights then = *this;
        then.x = x + vx * t;
        then.y = y + (Falls ? vy - t * gravity * 0.5 : vy) * t;
        then.vy = Falls ? vy - t * gravity : vy;
        return then;
    }

    Lanes x;
    Lanes y;
    Lanes vx;
    Lanes vy;
};

struct Wall {
    Lanes nx;
    Lanes ny;
    Lanes restitution;
    Lanes bend;
};

/// Takes the neighbours through a flight of `t`, which `arrival` ends, and the bounce to (vx, vy).
template <bool Falls>
HWY_INLINE void carryNeighbours(const Flights& arrival, const Lanes& t, const Wall& wall, const Lanes& vx,
                                const Lanes& vy, Flags wanted, double gravity, BallColumns& balls,
                                std::size_t i) {
    auto& [xs, ys, vxs, vys, delays] = balls.neighbours;
    Lanes dvx = Lanes::load(&vxs[i]);
    Lanes dvy = Lanes::load(&vys[i]);
    Lanes dx = Lanes::load(&xs[i]) + dvx * t;
    Lanes dy = Lanes::load(&ys[i]) + dvy * t;
    const Lanes rate = arrival.vx * wall.nx + arrival.vy * wall.ny;
    const Lanes delay = -(dx * wall.nx + dy * wall.ny) / rate;
    dx = dx + arrival.vx * delay;
    dy = dy + arrival.vy * delay;
    dvy = Falls ? dvy - delay * gravity : dvy;
    const Lanes tiltX = dx * -wall.bend;
    const Lanes tiltY = dy * -wall.bend;
    const Lanes harder = (dvx * wall.nx + dvy * wall.ny) + (arrival.vx * tiltX + arrival.vy * tiltY);
    dvx = dvx - (wall.nx * harder + tiltX * rate) * (wall.restitution + 1.0);
    dvy = dvy - (wall.ny * harder + tiltY * rate) * (wall.restitution + 1.0);
    dx = dx - vx * delay;
    dy = dy - vy * delay;
    dvy = Falls ? dvy + delay * gravity : dvy;
    const bool all = !Falls && !any(!wanted);
    keep(wanted, all, dx, xs[i]);
    keep(wanted, all, dy, ys[i]);
    keep(wanted, all, dvx, vxs[i]);
    keep(wanted, all, dvy, vys[i]);
    keep(wanted, all, delay, delays[i]);
    const Lanes square = (dx * dx + dy * dy) + (dvx * dvx + dvy * dvy);
    zeroIf(wanted && (square > Shift::greatestSquare || square < 1 / Shift::greatestSquare),
           Lanes::load(&balls.mostBounces[i]))
        .store(&balls.mostBounces[i]);
}

/// Of the `wanted` balls, bounces those for which that is ordinary, and tells which they are.
template <bool Falls>
HWY_INLINE Flags bounceAfter(Lanes t, Wall wall, Flags wanted, const Rules& rules, BallColumns& balls,
                             std::size_t i) {
    const Flights start(balls, i);
    const Flights near = start.after<Falls>(t, rules.gravity);
    const double skin = rules.tolerance.skin();
    const Lanes pace = magnitude(near.vx) + magnitude(near.vy);
    const Lanes approach = -(near.vx * wall.nx + near.vy * wall.ny);
    const Lanes rebound = approach * wall.restitution;
    const Lanes tightness = magnitude(wall.bend) * skin;
    wanted = wanted && t * pace > 256 * skin && approach > 1e-50 && tightness < 5e-8 &&
             rebound * rebound > (tightness * 4.0 + 0x1p-80) * pace * pace + 2048 * skin * rules.gravity;
    Lanes back;
    if (rules.hasPoints) {
        const Flags isSteep = rebound * 24.0 > pace;
        back = zeroUnless(isSteep, Lanes(skin) / approach);
        const Lanes nx = wall.nx - (near.vx + wall.nx * approach) * (back * wall.bend);
        const Lanes ny = wall.ny - (near.vy + wall.ny * approach) * (back * wall.bend);
        const Lanes factor = Lanes(1.5) - (nx * nx + ny * ny) * 0.5;
        const Flags tilts = isSteep && tightness > 0.0;
        wall.nx = select(tilts, nx * factor, wall.nx);
        wall.ny = select(tilts, ny * factor, wall.ny);
        t = t + back;
    }
    const Flights then = start.after<Falls>(t, rules.gravity);
    const Lanes impulse = -(wall.restitution + 1.0) * (then.vx * wall.nx + then.vy * wall.ny);
    const Lanes vx = then.vx + wall.nx * impulse;
    const Lanes vy = then.vy + wall.ny * impulse;
    const SplitTime<Lanes> since{Lanes::load(&balls.time[i]), Lanes::load(&balls.remainder[i])};
    const Lanes bounces = Lanes::load(&balls.bounces[i]);
    wanted = wanted && since.time + (since.remainder + t) <= Lanes::load(&balls.until[i]) &&
             bounces < Lanes::load(&balls.mostBounces[i]);
    const SplitTime<Lanes> sum = exactSum(since.time, t);
    const SplitTime<Lanes> next = exactSum(sum.time, sum.remainder + since.remainder);
    const bool all = !Falls && !any(!wanted);
    keep(wanted, all, then.x, balls.x[i]);
    keep(wanted, all, then.y, balls.y[i]);
    keep(wanted, all, vx, balls.vx[i]);
    keep(wanted, all, vy, balls.vy[i]);
    keep(wanted, all, next.time, balls.time[i]);
    keep(wanted, all, next.remainder, balls.remainder[i]);
    if (rules.hasPoints) {
        keep(wanted, all, then.vx * -back, balls.retreatX[i]);
        keep(wanted, all, then.vy * -back, balls.retreatY[i]);
    }
    (bounces + zeroUnless(wanted, 1.0)).store(&balls.bounces[i]);
    if (rules.hasNeighbours) {
        carryNeighbours<Falls>(then, t, wall, vx, vy, wanted, rules.gravity, balls, i);
    }
    return wanted;
}

/// The first two hits of each flight in a billiard.
class Search {
public:
    Search() : first(never), second(never), winner(0.0) {}

    Lanes first;
    Lanes second;
    Lanes winner; ///< Counts the sides, then the circles, and then any dot.

    HWY_INLINE void run(const Billiard& billiard, const Flights& ball, double margin) {
        const Lanes speedSquared = ball.vx * ball.vx + ball.vy * ball.vy;
        double index = 0;
        for (const auto& [line, reach, element, restitution] : billiard.sides) {
            const Lanes dx = ball.x - line.from.x;
            const Lanes dy = ball.y - line.from.y;
            const Lanes height = dy * line.along.x - dx * line.along.y;
            const Lanes rate = ball.vy * line.along.x - ball.vx * line.along.y;
            const Lanes t = (magnitude(height) - reach) / magnitude(rate);
            const Lanes fromMiddle =
                (dx + ball.vx * t) * line.along.x + (dy + ball.vy * t) * line.along.y - line.length / 2;
            offer(select(height * rate < 0.0 && magnitude(height) >= margin &&
                             magnitude(fromMiddle) <= line.length / 2,
                         t, never),
                  index++);
        }
        for (const Billiard::Circle& circle : billiard.circles) {
            offer(timeTo(circle, ball, speedSquared, margin), index++);
        }
        Lanes nearest = never;
        for (const Point dot : billiard.dots) {
            nearest = least(nearest, magnitude((ball.x - dot.x) * ball.vy - (ball.y - dot.y) * ball.vx));
        }
        if (any(nearest * nearest < speedSquared * (billiard.dotReach * billiard.dotReach))) {
            for (const Point dot : billiard.dots) {
                offer(timeTo({dot, 0, billiard.dotReach}, ball, speedSquared, margin), index);
            }
        }
    }

private:
    static HWY_INLINE Lanes timeTo(const Billiard::Circle& circle, const Flights& ball,
                                   const Lanes& speedSquared, double margin) {
        const Lanes dx = ball.x - circle.centre.x;
        const Lanes dy = ball.y - circle.centre.y;
        const Lanes miss = dx * ball.vy - dy * ball.vx;
        const Lanes outward = dx * ball.vx + dy * ball.vy;
        const Lanes excess = dx * dx + dy * dy - circle.radius * circle.radius;
        const Flags isInside = select(magnitude(excess) < 2 * circle.radius * margin, outward, excess) < 0.0;
        const Lanes distance = select(isInside, circle.radius - circle.reach, circle.radius + circle.reach);
        const Lanes square = speedSquared * (distance * distance) - miss * miss;
        const Lanes half = root(greatest(square, 0.0));
        return select(isInside || (outward < 0.0 && square > 0.0),
                      (negatedIf(isInside, -half) - outward) / speedSquared, never);
    }

    HWY_INLINE void offer(const Lanes& t, double index) {
        winner = greatest(winner, zeroUnless(t < first, index)); // they come in rising order
        second = least(second, greatest(first, t));
        first = least(first, t);
    }
};

HWY_INLINE bool bounceOnWinner(const Billiard& billiard, const Search& search, const Rules& rules,
                               BallColumns& balls, std::size_t i) {
    const Flights ball = Flights(balls, i).after<false>(search.first, 0);
    Wall wall{0.0, 0.0, 0.0, 0.0};
    Lanes element;
    double index = 0;
    for (const Billiard::Side& side : billiard.sides) {
        const Flags wins = search.winner.equals(index++);
        fill(wall.nx, wins, -side.line.along.y);
        fill(wall.ny, wins, side.line.along.x);
        fill(wall.restitution, wins, side.restitution);
        fill(element, wins, side.element + 1);
    }
    const Flags isRight = ball.vx * wall.nx + ball.vy * wall.ny > 0.0;
    wall.nx = negatedIf(isRight, wall.nx);
    wall.ny = negatedIf(isRight, wall.ny);
    for (const Billiard::Circle& circle : billiard.circles) {
        const Flags wins = search.winner.equals(index++);
        const Lanes dx = ball.x - circle.centre.x;
        const Lanes dy = ball.y - circle.centre.y;
        const Lanes distance = root(dx * dx + dy * dy);
        const Flags isInside = distance < circle.radius;
        const Lanes factor = negatedIf(isInside, 1.0) / distance;
        fill(wall.nx, wins, dx * factor);
        fill(wall.ny, wins, dy * factor);
        fill(wall.restitution, wins, circle.restitution);
        fill(wall.bend, wins, select(isInside, circle.innerBend, circle.outerBend));
        fill(element, wins, circle.element + 1);
    }
    element = element - 1.0;
    const Lanes pace = magnitude(ball.vx) + magnitude(ball.vy);
    const Flags isPlain = element >= 0.0 && search.first * pace < 4 * rules.tolerance.size &&
                          (search.second - search.first) * pace > 256 * rules.tolerance.skin();
    const Flags bounced = bounceAfter<false>(search.first, wall, isPlain, rules, balls, i);
    keep(bounced, false, element, balls.element[i]);
    return any(bounced);
}

/// The vectors that still have a ball at work. They take turns, so that one's latency hides behind another's
/// work.
struct Busy {
    explicit Busy(std::size_t balls) : count((balls + Lanes::width - 1) / Lanes::width) {
        for (std::size_t n = 0; n < count; ++n) {
            vectors[n] = n;
        }
    }

    std::array<std::size_t, ballsInBlock / Lanes::width> vectors{};
    std::size_t count;
};

void billiardLoop(const Billiard& billiard, const Rules& given, BallColumns& balls) {
    const Rules rules = given; // cannot alias the balls
    std::array<Search, ballsInBlock / Lanes::width> searches;
    Busy busy(balls.count);
    for (std::size_t round = 0; round < rules.bounces && busy.count > 0; ++round) {
        for (std::size_t n = 0; n < busy.count; ++n) {
            Search search;
            search.run(billiard, Flights(balls, busy.vectors[n] * Lanes::width), rules.tolerance.margin());
            searches[n] = search;
        }
        for (std::size_t n = 0, count = std::exchange(busy.count, 0); n < count; ++n) {
            busy.vectors[busy.count] = busy.vectors[n];
            busy.count +=
                bounceOnWinner(billiard, searches[n], rules, balls, busy.vectors[n] * Lanes::width) ? 1 : 0;
        }
    }
}

struct Marcher {
    Marcher() : march{0.0, never, 0.0, 0.0} {}

    March<Lanes> march;
    Lanes stage; ///< 0 on its way, 1 at a peg, 2 left to Mover.
};

void pegLoop(const PegField& givenField, const Rules& given, BallColumns& balls) {
    constexpr int stepsInRound = 3; // about half a flight
    const PegField field = givenField;
    const Rules rules = given;
    std::array<Marcher, ballsInBlock / Lanes::width> marchers;
    for (std::size_t i = 0; i < balls.count; i += Lanes::width) {
        marchers[i / Lanes::width].stage = select(
            Lanes(hn::Iota(Tag(), static_cast<double>(i))) < static_cast<double>(balls.count), 0.0, 2.0);
    }
    Busy busy(balls.count);
    for (std::size_t round = 0; round < 2 * rules.bounces && busy.count > 0; ++round) {
        for (int step = 0; step < stepsInRound; ++step) {
            for (std::size_t n = 0; n < busy.count; ++n) {
                auto& [march, stage] = marchers[busy.vectors[n]];
                const Flights ball(balls, busy.vectors[n] * Lanes::width);
                March<Lanes> on = march;
                const auto [arrives, isLost] = marchOn(field, ball.x, ball.y, ball.vx, ball.vy, on);
                const Flags moves = stage < 1.0;
                march = {select(moves, on.t, march.t), on.horizon, select(moves, on.pegX, march.pegX),
                         select(moves, on.pegY, march.pegY)};
                stage = select(moves, select(isLost, 2.0, zeroUnless(arrives, 1.0)), stage);
            }
        }
        for (std::size_t n = 0, count = std::exchange(busy.count, 0); n < count; ++n) {
            auto& [march, stage] = marchers[busy.vectors[n]];
            const std::size_t i = busy.vectors[n] * Lanes::width;
            const Flights ball = Flights(balls, i).after<true>(march.t, field.gravity);
            const Lanes dx = ball.x - march.pegX;
            const Lanes dy = ball.y - march.pegY;
            const Lanes factor = Lanes(1.0) / root(dx * dx + dy * dy);
            const Flags isAtPeg = stage.equals(1.0);
            const Flags bounced = bounceAfter<true>(
                march.t, {dx * factor, dy * factor, field.element->restitution, -1 / field.distance},
                isAtPeg && !isOutside(field.room, ball.x, ball.y), rules, balls, i);
            stage = select(isAtPeg, zeroIf(bounced, 2.0), stage);
            march.t = zeroIf(bounced, march.t);
            march.horizon = select(bounced, never, march.horizon);
            busy.vectors[busy.count] = busy.vectors[n];
            busy.count += any(stage < 2.0) ? 1 : 0;
        }
    }
}

} // namespace bouncelab::arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::arena {

HWY_EXPORT(billiardLoop);
HWY_EXPORT(pegLoop);

void bounceInBilliard(const Billiard& billiard, const VectorPath::Rules& rules, BallColumns& balls) {
    HWY_DYNAMIC_DISPATCH(billiardLoop)(billiard, rules, balls);
}

void bounceAmongPegs(const PegField& field, const VectorPath::Rules& rules, BallColumns& balls) {
    HWY_DYNAMIC_DISPATCH(pegLoop)(field, rules, balls);
}

} // namespace bouncelab::arena
#endif
