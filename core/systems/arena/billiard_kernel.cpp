#include "core/systems/arena/billiard.h"

#include "core/math/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/arena/billiard_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::arena::HWY_NAMESPACE {

using namespace bouncelab::HWY_NAMESPACE;

#include "core/math/split_time-inl.h"

/// One bounce of a vector of balls. The arithmetic follows FlightSearch and Mover::bounce(), operation by operation.
class Bounce {
public:
    HWY_INLINE Bounce(const BilliardBalls& balls, std::size_t i)
        : x_(Lanes::load(&balls.x[i])), y_(Lanes::load(&balls.y[i])), vx_(Lanes::load(&balls.vx[i])),
          vy_(Lanes::load(&balls.vy[i])), speedSquared_(vx_ * vx_ + vy_ * vy_) {}

    HWY_INLINE void meet(const Billiard::Side& side, double index) {
        const auto& [from, along, length] = side.line;
        const Lanes height = Lanes(along.x) * (y_ - from.y) - Lanes(along.y) * (x_ - from.x);
        const Lanes rate = Lanes(along.x) * vy_ - Lanes(along.y) * vx_;
        const Lanes t = (magnitude(height) - side.reach) / magnitude(rate);
        const Lanes foot = (x_ + vx_ * t - from.x) * along.x + (y_ + vy_ * t - from.y) * along.y;
        offer(select(height * rate < 0.0 && foot >= 0.0 && foot <= length, t, never), index);
    }

    HWY_INLINE void meet(const Billiard::Circle& circle, double index, double skin) {
        const Lanes dx = x_ - circle.centre.x;
        const Lanes dy = y_ - circle.centre.y;
        const Lanes miss = dx * vy_ - dy * vx_;
        // A dot is never this kernel's, so it is taken a little wider, as a warning.
        const double outer = circle.radius + circle.reach + (circle.radius > 0 ? 0 : 4 * skin);
        if (!any(miss * miss < speedSquared_ * (outer * outer))) {
            return;
        }
        const Flags isInside = dx * dx + dy * dy < circle.radius * circle.radius;
        const Lanes distance = select(isInside, circle.radius - circle.reach, outer);
        const Lanes outward = dx * vx_ + dy * vy_;
        const Lanes square = speedSquared_ * (distance * distance) - miss * miss;
        const Lanes half = root(zeroUnless(square > 0.0, square));
        const Lanes t = (select(isInside, half, -half) - outward) / speedSquared_;
        offer(select(isInside || (outward < 0.0 && square > 0.0), t, never), index);
    }

    /// Returns whether any ball has bounced.
    HWY_INLINE bool finish(const Billiard& billiard, BilliardBalls& balls, std::size_t i, double until) const {
        const Lanes x = x_ + vx_ * first_;
        const Lanes y = y_ + vy_ * first_;
        const Wall wall = wallAt(billiard, x, y);
        const Lanes rate = vx_ * wall.nx + vy_ * wall.ny;
        const Lanes impulse = wall.kick * rate;
        const Lanes rebound = rate + impulse;
        const Lanes pace = magnitude(vx_) + magnitude(vy_);
        const SplitTime<Lanes> since{Lanes::load(&balls.time[i]), Lanes::load(&balls.remainder[i])};
        const double apart = 256 * billiard.tolerance.skin();
        const Flags isOrdinary = wall.element >= 0.0 && first_ * pace > apart && first_ * pace < 4 * billiard.tolerance.size &&
                                 (second_ - first_) * pace > apart && rate < 0.0 && rebound * rebound > wall.crawl * speedSquared_ &&
                                 pace > 1e-50 && since.time + (since.remainder + first_) <= until;
        const SplitTime<Lanes> sum = exactSum(since.time, first_);
        const SplitTime<Lanes> then = exactSum(sum.time, sum.remainder + since.remainder);
        keep(isOrdinary, x, balls.x[i]);
        keep(isOrdinary, y, balls.y[i]);
        keep(isOrdinary, vx_ + wall.nx * impulse, balls.vx[i]);
        keep(isOrdinary, vy_ + wall.ny * impulse, balls.vy[i]);
        keep(isOrdinary, then.time, balls.time[i]);
        keep(isOrdinary, then.remainder, balls.remainder[i]);
        keep(isOrdinary, wall.element, balls.element[i]);
        keep(isOrdinary, Lanes::load(&balls.bounces[i]) + 1.0, balls.bounces[i]);
        return any(isOrdinary);
    }

private:
    static constexpr double never = 1e300;

    struct Wall {
        Lanes nx;
        Lanes ny;
        Lanes kick;
        Lanes element;
        Lanes crawl; ///< Well above crawlSquared(), for a unit of speed.
    };

    static HWY_INLINE void keep(Flags wanted, const Lanes& value, double& place) {
        select(wanted, value, Lanes::load(&place)).store(&place);
    }

    HWY_INLINE void offer(const Lanes& t, double index) {
        const Flags isFirst = t < first_;
        second_ = hn::Min(second_.raw, select(isFirst, first_, t).raw);
        first_ = select(isFirst, t, first_);
        winner_ = select(isFirst, index, winner_);
    }

    [[nodiscard]] HWY_INLINE Wall wallAt(const Billiard& billiard, const Lanes& x, const Lanes& y) const {
        Wall wall{0.0, 0.0, 0.0, -1.0, 0x1p-80};
        double index = 0;
        for (const Billiard::Side& side : billiard.sides) {
            const Flags wins = winner_.equals(index++);
            wall = {select(wins, -side.line.along.y, wall.nx), select(wins, side.line.along.x, wall.ny),
                    select(wins, side.kick, wall.kick), select(wins, side.element, wall.element), wall.crawl};
        }
        const Flags isRight = vx_ * wall.nx + vy_ * wall.ny > 0.0;
        wall.nx = select(isRight, -wall.nx, wall.nx);
        wall.ny = select(isRight, -wall.ny, wall.ny);
        for (const Billiard::Circle& circle : billiard.circles) {
            if (const Flags wins = winner_.equals(index++); circle.element >= 0 && any(wins)) {
                const Lanes dx = x - circle.centre.x;
                const Lanes dy = y - circle.centre.y;
                const Lanes distance = root(dx * dx + dy * dy);
                const Lanes factor = select(distance < circle.radius, -1.0, 1.0) / distance;
                const double tightest = std::max(circle.radius - circle.reach, circle.reach / 1e6);
                wall = {select(wins, dx * factor, wall.nx), select(wins, dy * factor, wall.ny), select(wins, circle.kick, wall.kick),
                        select(wins, circle.element, wall.element), select(wins, 0x1p-80 + 32 * billiard.tolerance.margin() / tightest, wall.crawl)};
            }
        }
        return wall;
    }

    Lanes x_;
    Lanes y_;
    Lanes vx_;
    Lanes vy_;
    Lanes speedSquared_;
    Lanes first_ = never;
    Lanes second_ = never;
    Lanes winner_ = -1.0;
};

void bounceAll(const Billiard& billiard, BilliardBalls& balls, double t, std::size_t rounds) {
    // Vectors take turns, so that one's latency hides behind another's work.
    std::array<std::size_t, ballsInBlock> busy{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < balls.count; i += Lanes::width) {
        busy[count++] = i;
    }
    for (std::size_t round = 0; round < rounds && count > 0; ++round) {
        std::size_t kept = 0;
        for (std::size_t n = 0; n < count; ++n) {
            Bounce bounce(balls, busy[n]);
            double index = 0;
            for (const Billiard::Side& side : billiard.sides) {
                bounce.meet(side, index++);
            }
            for (const Billiard::Circle& circle : billiard.circles) {
                bounce.meet(circle, index++, billiard.tolerance.skin());
            }
            busy[kept] = busy[n];
            kept += bounce.finish(billiard, balls, busy[n], t) ? 1 : 0;
        }
        count = kept;
    }
}

} // namespace bouncelab::arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::arena {

HWY_EXPORT(bounceAll);

void bounceOrdinarily(const Billiard& billiard, BilliardBalls& balls, double t, std::size_t rounds) {
    HWY_DYNAMIC_DISPATCH(bounceAll)(billiard, balls, t, rounds);
}

} // namespace bouncelab::arena
#endif
