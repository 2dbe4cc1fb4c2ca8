#include "core/systems/arena/flight.h"

#include "core/systems/arena/approach.h"

namespace bouncelab::arena {
namespace {

/// When a coordinate with this velocity and a downward acceleration first leaves `range`.
double timeToLeave(Interval range, double value, double velocity, double gravity) {
    return std::min(firstRoot(value - range.low, velocity, -gravity / 2),
                    firstRoot(range.high - value, -velocity, gravity / 2));
}

/// When it leaves `range` for the last time.
double timeToEscape(Interval range, double value, double velocity, double gravity) {
    if (gravity > 0) {
        const double square = velocity * velocity + 2 * gravity * (value - range.low);
        return square > 0 ? std::max(0.0, (velocity + std::sqrt(square)) / gravity) : 0;
    }
    if (velocity == 0) {
        return range.contains(value) ? HUGE_VAL : 0;
    }
    return std::max(0.0, ((velocity > 0 ? range.high : range.low) - value) / velocity);
}

/// Where nothing else is near, a point goes on through its skin, which then leaves no trace in the motion.
/// It must come and go steeply enough to do so in a straight line, and within the way that is known to be
/// clear.
Hit onSurface(Hit hit, Point velocity, const World& world, double radius, double margin) {
    const double skin = world.tolerance.skin();
    if (world.reachOf(*hit.element, radius) > skin || hit.kind == Hit::Kind::End) {
        return hit;
    }
    const double approach = -dot(velocity, hit.normal);
    const double rebound = approach * (hit.element->exit ? 1 : hit.element->restitution);
    const double pace = paceOf(velocity);
    if (24 * rebound <= pace || hit.t * pace <= 256 * skin || hit.t <= 2 * briefTime(world) ||
        skin * std::abs(hit.bend) > 1e-7 || rebound * rebound <= 1024 * skin * world.acceleration) {
        return hit;
    }
    const double time = (skin - margin) / approach;
    if (hit.bend != 0) {
        const Point tilted = hit.normal - (velocity + hit.normal * approach) * (time * hit.bend);
        hit.normal = tilted * (1.5 - dot(tilted, tilted) / 2);
    }
    hit.t += time;
    hit.throughSkin = time;
    return hit;
}

class FlightSearch {
public:
    FlightSearch(const Flight& flight, const World& world, Instant since, double radius, double margin,
                 double limit)
        : flight_(flight), world_(world), since_(since), radius_(radius), margin_(margin),
          padding_(radius + 2 * world.tolerance.skin()),
          // A ball that moves straight up or down drifts by far less than rounding in any time that matters.
          slowness_(1 / (flight.velocity.x != 0 ? flight.velocity.x : 1e-200)),
          summit_(flight.gravity > 0 ? flight.velocity.y / flight.gravity
                                     : std::copysign(HUGE_VAL, flight.velocity.y)),
          first_(world, limit) {}

    Hit run() {
        const auto enters = [this](const Box& box) { return passes(widened(box, padding_)); };
        const auto open = [this](std::uint32_t index) { search(world_.elements[index]); };
        for (const std::uint32_t index : world_.fields) {
            if (enters(world_.elements[index].box)) {
                open(index);
            }
        }
        world_.tree.search(flight_.velocity, enters, open);
        return first_.isAlone() ? onSurface(first_.hit(), first_.velocity(), world_, radius_, margin_)
                                : first_.hit();
    }

private:
    /// The part of `times` in which x is within `range`.
    [[nodiscard]] Interval timesWithin(Interval range, Interval times) const {
        const double one = (range.low - flight_.position.x) * slowness_;
        const double other = (range.high - flight_.position.x) * slowness_;
        return {std::max(std::min(one, other), times.low), std::min(std::max(one, other), times.high)};
    }

    [[nodiscard]] Interval heightsOver(Interval times) const {
        return {std::min(flight_.yAt(times.low), flight_.yAt(times.high)),
                flight_.yAt(std::min(std::max(summit_, times.low), times.high))};
    }

    /// Also sets the window.
    bool passes(const Box& box) {
        window_ = timesWithin(box.x, {0, first_.limit()});
        const Interval heights = heightsOver(window_);
        return std::max(window_.low - window_.high,
                        std::max(heights.low - box.y.high, box.y.low - heights.high)) <= 0;
    }

    void search(const Element& element) {
        const double reach = world_.reachOf(element, radius_) - margin_;
        const auto* round = std::get_if<Round>(&element.face);
        if (element.lattice) {
            searchPegs(element, *round, reach);
        } else if (round != nullptr && round->isWhole) {
            searchCircle(element, round->centre, round->radius, reach, window_);
        } else if (const auto* line = std::get_if<Line>(&element.face); line != nullptr && !element.shake) {
            searchLine(element, *line, reach);
        } else if (const auto* span = std::get_if<Span>(&element.face); span != nullptr && !element.shake) {
            searchSpan(element, *span, reach);
        } else {
            approach(element, element.face, reach, window_);
        }
    }

    /// The strip along the chord is far thinner than the box, and cheap to test.
    void searchSpan(const Element& element, const Span& span, double reach) {
        const Point normal = leftOf(span.along);
        const auto [position, velocity, fall] = flight_.at(window_.low);
        const double height = dot(position - span.ends[0], normal);
        const double side = height < 0 ? -1 : 1;
        const double room = side * height - span.sag - padding_;
        const double entry =
            window_.low +
            (room > 0 ? firstRoot(room, side * dot(velocity, normal), side * dot(fall, normal) / 2) : 0);
        if (entry <= window_.high) {
            approach(element, element.face, reach, {entry, window_.high});
        }
    }

    void approach(const Element& element, const Face& face, double reach, Interval window) {
        Approach(flight_, since_, element, face, reach, world_.tolerance).search(window, first_);
    }

    void searchLine(const Element& element, const Line& line, double reach) {
        const Point offset = flight_.position - line.from;
        for (const double side : {1.0, -1.0}) {
            const double height = side * cross(line.along, offset);
            const double rate = side * cross(line.along, flight_.velocity);
            const double pull = side * line.along.x * flight_.gravity;
            const double gap = height - reach;
            const double square = rate * rate + 2 * pull * gap;
            const bool isOver =
                std::abs(height) < world_.tolerance.margin() ? rate > 0 : height > 0; // see onSurface()
            double t = 0;
            if (rate < 0 && isOver && (gap <= 0 || square >= 0)) {
                t = gap <= 0 ? 0 : pull == 0 ? gap / -rate : 2 * gap / (std::sqrt(square) - rate);
            } else if (rate >= 0 && pull > 0 && (isOver || square >= 0)) {
                t = (rate + std::sqrt(std::max(square, 0.0))) / pull;
            } else {
                continue;
            }
            if (t > first_.limit()) {
                continue;
            }
            const Motion then = flight_.at(t);
            const double along = dot(then.position - line.from, line.along);
            const double past = std::max(-along, along - line.length);
            if (past <= 0) {
                first_.offer({t, leftOf(line.along) * side, 0, &element, Hit::Kind::Side}, then.velocity);
            } else if (past * std::abs(rate - pull * t) <
                       world_.tolerance.skin() * std::abs(dot(then.velocity, line.along))) {
                approach(element, element.face, reach,
                         window_); // so flat a path could slip in past the end's dot
            }
        }
    }

    void searchCircle(const Element& element, Point centre, double radius, double reach, Interval window) {
        const Point offset = flight_.position - centre;
        const double excess = dot(offset, offset) - radius * radius;
        const bool isInside =
            (std::abs(excess) < 2 * radius * world_.tolerance.margin() ? dot(offset, flight_.velocity)
                                                                       : excess) < 0;
        if (element.shake || (isInside && flight_.gravity > 0)) {
            approach(element, Round{centre, radius}, reach, window);
            return;
        }
        const double distance = isInside ? radius - reach : radius + reach;
        const double t =
            flight_.gravity > 0 ? fallOnto(offset, distance, window) : runInto(offset, distance, isInside);
        if (t <= first_.limit()) {
            const Motion then = flight_.at(t);
            const Point radial = then.position - centre;
            const double side = isInside ? -1 : 1;
            first_.offer({t, radial * (side / norm(radial)), -side / distance, &element,
                          radius > 0 ? Hit::Kind::Side : Hit::Kind::End},
                         then.velocity);
        }
    }

    [[nodiscard]] double runInto(Point offset, double distance, bool isInside) const {
        const double speedSquared = dot(flight_.velocity, flight_.velocity);
        const double outward = dot(offset, flight_.velocity);
        const double miss = cross(offset, flight_.velocity);
        const double square = speedSquared * (distance * distance) - miss * miss;
        if (isInside ? speedSquared == 0 : outward >= 0 || square <= 0) {
            return HUGE_VAL;
        }
        const double root = std::sqrt(std::max(square, 0.0));
        return std::max(0.0, ((isInside ? root : -root) - outward) / speedSquared);
    }

    /// From outside, by the steps that marchOn() explains.
    [[nodiscard]] double fallOnto(Point offset, double distance, Interval window) const {
        const Flight relative{offset, flight_.velocity, flight_.gravity};
        const double end = std::min(window.high, first_.limit());
        const double enough = 2 * distance * world_.tolerance.noise();
        double horizon = end - window.low;
        for (double t = window.low;;) {
            const auto [place, velocity, fall] = relative.at(t);
            const double gap = dot(place, place) - distance * distance;
            const double rate = 2 * dot(place, velocity);
            if (gap <= enough && rate < 0) {
                return t;
            }
            const double third = std::min(velocity.y * fall.y, 0.0);
            const double share = gap < enough ? 0.5 : 1; // as in Approach::clearTime()
            const double root =
                share * firstRoot(std::max(gap, enough), rate,
                                  dot(velocity, velocity) + place.y * fall.y + third * horizon);
            const double step = third < 0 ? std::min(root, horizon) : root;
            if (t + step >= end) {
                return HUGE_VAL;
            }
            // What the step has left out is then below rounding.
            if (const double cube = step * step * std::max(step, horizon);
                step == root && rate < 0 &&
                (t + step == t ||
                 cube * flight_.gravity * (std::abs(velocity.y) + flight_.gravity * step) <= enough / 8)) {
                return t + step;
            }
            t += std::max(step, t * 0x1p-51);
            horizon = step == root && rate < 0 ? step / 2 : 3 * step;
        }
    }

    /// Row by row along the flight, so that the pegs elsewhere cost nothing.
    void searchPegs(const Element& element, const Round& peg, double reach) {
        const Lattice& lattice = *element.lattice;
        const double size = peg.radius + padding_;
        const Point half = World::swayOf(element.shake) + Point{size, size};
        const Interval window = window_;
        for (const bool rising : {true, false}) {
            const Interval leg = rising ? Interval{window.low, std::min(summit_, window.high)}
                                        : Interval{std::max(summit_, window.low), window.high};
            if (leg.low > std::min(leg.high, first_.limit())) {
                continue;
            }
            const Interval heights = heightsOver(leg);
            const IndexRange rows = lattice.rowsWithin(
                {heights.low - half.y - peg.centre.y, heights.high + half.y - peg.centre.y});
            for (std::int64_t i = 0; i <= rows.last - rows.first; ++i) {
                const std::int64_t row = rising ? rows.last - i : rows.first + i;
                const double level = peg.centre.y + lattice.offsetOf(row, 0).y;
                const double ahead = rising ? half.y : -half.y;
                const double entry = timeAtHeight(level - ahead, rising, leg, leg.low);
                if (entry > first_.limit()) {
                    break;
                }
                searchRow(element, row, half.x, reach,
                          {entry, timeAtHeight(level + ahead, rising, leg, leg.high)});
            }
        }
    }

    /// Within `leg`, in which the flight only rises or only falls. A level flight gives `otherwise`.
    [[nodiscard]] double timeAtHeight(double height, bool rising, Interval leg, double otherwise) const {
        const double climb = height - flight_.position.y;
        const double up = flight_.velocity.y;
        if (flight_.gravity == 0) {
            return up == 0 ? otherwise : std::min(std::max(climb / up, leg.low), leg.high);
        }
        const double square = up * up - 2 * flight_.gravity * climb;
        const double arrival = (rising ? 1 : -1) * std::sqrt(std::max(square, 0.0));
        const double t = square <= 0        ? summit_
                         : up * arrival > 0 ? 2 * climb / (up + arrival)
                                            : (up - arrival) / flight_.gravity;
        return std::min(std::max(t, leg.low), leg.high);
    }

    void searchRow(const Element& element, std::int64_t row, double halfWidth, double reach, Interval times) {
        const auto& peg = std::get<Round>(element.face);
        const double from = flight_.xAt(times.low) - peg.centre.x;
        const double to = flight_.xAt(std::min(times.high, first_.limit())) - peg.centre.x;
        const IndexRange columns = element.lattice->columnsWithin(
            {std::min(from, to) - halfWidth, std::max(from, to) + halfWidth}, row);
        for (std::int64_t i = 0; i <= columns.last - columns.first; ++i) {
            const Point centre = peg.centre + element.lattice->offsetOf(row, from <= to ? columns.first + i
                                                                                        : columns.last - i);
            const Interval window = timesWithin({centre.x - halfWidth, centre.x + halfWidth}, times);
            if (window.low > first_.limit()) {
                return;
            }
            if (window.low <= window.high) {
                searchCircle(element, centre, peg.radius, reach, window);
            }
        }
    }

    const Flight& flight_;
    const World& world_;
    Instant since_;
    double radius_;
    double margin_;
    double padding_;
    double slowness_;
    double summit_; ///< When the flight is highest.
    Interval window_;
    FirstHit first_;
};

} // namespace

FlightEnd endOf(const Flight& flight, const World& world, Instant since, double radius, double margin,
                const PegField* field) {
    if (const auto peg = field != nullptr && margin == 0 && field->holds(flight.position)
                             ? firstPeg(*field, flight.position, flight.velocity)
                             : std::nullopt) {
        const Motion then = flight.at(peg->t);
        if (field->holds(then.position)) {
            return {onSurface(*peg, then.velocity, world, radius, margin)};
        }
    }
    const Tolerance tolerance = world.tolerance;
    const Box scene = widened(world.box, radius + tolerance.size / 16);
    const auto [position, velocity, gravity] = flight;
    const auto cell = [&](double period) { return Interval{-tolerance.skin(), period + tolerance.skin()}; };
    const double escape =
        std::min(world.wrap.x > 0 ? HUGE_VAL : timeToEscape(scene.x, position.x, velocity.x, 0),
                 world.wrap.y > 0 ? HUGE_VAL : timeToEscape(scene.y, position.y, velocity.y, gravity));
    double limit = std::min(
        {escape, world.wrap.x > 0 ? timeToLeave(cell(world.wrap.x), position.x, velocity.x, 0) : HUGE_VAL,
         world.wrap.y > 0 ? timeToLeave(cell(world.wrap.y), position.y, velocity.y, gravity) : HUGE_VAL});
    // The rounding of a place grows with the way covered, by the ball or by a shaking piece.
    const double longestWay = 8 * tolerance.size;
    if (world.shakeSpeed > 0 && limit * world.shakeSpeed > longestWay) {
        limit = longestWay / world.shakeSpeed;
    }
    if (std::isinf(limit)) {
        return {{limit}};
    }
    const Hit hit = FlightSearch(flight, world, since, radius, margin, limit).run();
    if (hit.element != nullptr && hit.t * (paceOf(velocity) + gravity * hit.t / 2) > longestWay) {
        return {{hit.t * (15.0 / 16)}};
    }
    return {hit, hit.element == nullptr && hit.t == escape};
}

} // namespace bouncelab::arena
