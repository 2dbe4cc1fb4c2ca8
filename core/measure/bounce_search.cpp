#include "core/measure/bounce_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bouncelab {
namespace {

/// A passage from a peak down to the floor.
struct Fall {
    double peak = 0;     ///< Its height.
    double halfway = 0;  ///< The time at half that height.
    double duration = 0; ///< From the peak to the floor.
    std::size_t end = 0; ///< The index of a point near its foot.
};

/// The fall from the highest peak at or after `start` that is followed by one.
std::optional<Fall> highestFall(Points smooth, std::size_t start, double floor) {
    std::size_t highest = start;
    std::size_t top = start;
    std::size_t foot = start;
    for (std::size_t i = start; i < smooth.size(); ++i) {
        highest = smooth[i].y > smooth[highest].y ? i : highest;
        if (smooth[highest].y - smooth[i].y > smooth[top].y - smooth[foot].y) {
            top = highest;
            foot = i;
        }
    }
    if (foot == top) {
        return std::nullopt;
    }
    const double peak = smooth[top].y;
    std::size_t end = top + 1;
    while (end < foot && smooth[end].y > std::midpoint(floor, peak)) {
        ++end;
    }
    std::size_t upper = end;
    while (smooth[upper - 1].y < std::lerp(floor, peak, 0.85)) {
        --upper;
    }
    // A fall of duration T has dropped by the share s of its height at T·√s.
    const double halfway = crossing(smooth, end, std::midpoint(floor, peak));
    const double duration = (halfway - crossing(smooth, upper, std::lerp(floor, peak, 0.85))) /
                            (std::sqrt(0.5) - std::sqrt(0.15));
    return duration > 0 ? std::optional(Fall{peak, halfway, duration, end}) : std::nullopt;
}

/// The best paths on a coarse grid of durations and restitutions, judged over the first bounce or two.
std::vector<BouncePath> startsFor(const Fall& fall, Points points, double floor, double size) {
    const std::vector<Point> near =
        spread(within(points, {fall.halfway - 0.7 * fall.duration, fall.halfway + 3 * fall.duration}), 60);
    std::vector<std::pair<double, BouncePath>> ranked;
    for (const double stretch : {0.4, 0.55, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.45, 1.8}) {
        const double duration = stretch * fall.duration;
        BouncePath path{.gravity = 2 * (fall.peak - floor) / (duration * duration),
                        .height = fall.peak - floor,
                        .top = fall.halfway - duration * std::sqrt(0.5),
                        .floor = floor};
        const CurveFamily family = path.family(size);
        std::pair best{HUGE_VAL, path};
        for (int step = 2; step < 25; ++step) {
            path.restitution = 0.04 * step + 0.02;
            if (const double misfit = family.misfit(path.values(), near); misfit < best.first) {
                best = {misfit, path};
            }
        }
        ranked.push_back(best);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    return {ranked[0].second, ranked[1].second, ranked[2].second};
}

BouncePath followed(const BouncePath& path, Points points, double size, double falls) {
    const Interval first{path.top, path.top + falls * path.fallTime()};
    return BouncePath::from(path.family(size).follow(path.values(), points, first), path.held);
}

/// The highest peak need not be the first: the data may start on the way down, or have a gap there.
BouncePath fromFirstFlight(BouncePath path, Points points, double size) {
    for (int flights = 0; flights < 20 && path.restitution > 0.05; ++flights) {
        BouncePath earlier = path;
        earlier.height /= path.restitution * path.restitution;
        earlier.top -= path.fallTime() + earlier.fallTime();
        const Points gained = within(points, {earlier.top, path.top});
        const Points before = within(points, {-HUGE_VAL, path.top - 1.03 * path.fallTime()});
        const double misfit = earlier.family(size).misfit(earlier.values(), gained);
        if (before.empty() || gained.empty() || !(misfit < 1) ||
            !(misfit < path.family(size).misfit(path.values(), gained))) {
            break;
        }
        path = followed(earlier, points, size, 6);
    }
    return path;
}

/// Frees one bounce after another, so that none starts out of step, whatever law the ball follows.
BouncePath followedSingly(BouncePath path, Points points, double size) {
    constexpr std::size_t mostBounces = 60;
    constexpr std::size_t firstBounces = 2; // which settle the values that all share
    const Interval first{path.top, path.top + 2.5 * path.fallTime()};
    path = BouncePath::from(path.family(size).follow(path.values(), within(points, first), first), path.held);
    const auto refine = [&](Interval times, std::size_t firstFree) {
        CurveFamily family = path.family(size);
        family.scales[BouncePath::Restitution] = 0;
        family.scales[BouncePath::Drag] = path.own.size() < firstBounces ? 0 : 1 / size;
        std::fill_n(family.scales.begin(), firstFree, 0);
        path = BouncePath::from(family.follow(path.values(), within(points, times), times), path.held);
        path.restitution = path.own.back();
    };
    while (path.own.size() < mostBounces) {
        const std::vector<Hop> flights = path.flights(path.own.size() + 1);
        if (flights.size() <= path.own.size() || flights.back().peak < size / 100 ||
            within(points, flights.back().times).size() < 4) {
            break;
        }
        path.own.push_back(flights.back().restitution);
        if (const std::size_t last = path.own.size() - 1; last <= firstBounces) {
            refine({path.top, flights.back().times.high}, 0);
        } else {
            refine({flights[last - 1].times.low, flights.back().times.high}, BouncePath::Own + last - 1);
        }
    }
    return path;
}

/// A ball loses energy at each bounce and in the air, give or take the noise.
bool isPassive(const BouncePath& path) {
    return path.own.size() >= 2 && std::ranges::max(path.own) < 1.05 && path.drag * path.height > -0.1;
}

/// The times of the motion, with a margin. A long wait or rest would make any path look good.
Interval eventfulTimes(Points smooth, double size) {
    const auto leaves = [size](Point end) {
        return [=](Point p) { return std::abs(p.y - end.y) > size / 10; };
    };
    const auto [from, to] =
        std::minmax({std::find_if(smooth.begin(), smooth.end(), leaves(smooth.front()))->x,
                     std::find_if(smooth.rbegin(), smooth.rend(), leaves(smooth.back()))->x});
    return {2 * from - to, 2 * to - from};
}

/// Keeps the path that fits best, be it held at first or not.
struct Contest {
    Points all;
    Points judged;
    double size = 0;
    BouncePath best;
    double misfit = HUGE_VAL;

    void enter(BouncePath path) {
        const std::vector<Point> before = spread(within(all, {path.top - path.fallTime(), path.top}), 200);
        const auto misfitIf = [&](bool held, Points points) {
            path.held = held;
            return path.family(size).misfit(path.values(), points);
        };
        const bool held = !(misfitIf(false, before) < misfitIf(true, before));
        if (const double own = misfitIf(held, judged);
            own < misfit && std::isfinite(path.restTime()) && path.fallTime() > 0) {
            best = path;
            misfit = own;
        }
    }
};

} // namespace

std::optional<BounceGuess> findBouncesThroughout(Points measured) {
    const std::vector<Point> points = shifted(measured, measured.front().x);
    const std::vector<Point> cleaned = despiked(points, 1);
    const auto [lowest, highest] = std::ranges::minmax(cleaned, {}, &Point::y);
    const double size = highest.y - lowest.y;
    if (!(size > 1e-100)) {
        return std::nullopt;
    }
    const std::vector<Point> overall = spread(within(points, eventfulTimes(cleaned, size)), 2000);
    Contest constant{points, overall, size};
    Contest loose{points, overall, size};
    const auto fitsWithin = [&](double misfit) { return std::min(constant.misfit, loose.misfit) < misfit; };
    // A wider median is tried only if need be: it survives bursts of outliers, but flattens brief bounces.
    for (const std::size_t neighbours : {1, 3, 12}) {
        const std::vector<Point> smooth = despiked(points, neighbours);
        const double floor = std::ranges::min(smooth, {}, &Point::y).y;
        std::optional<Fall> fall = highestFall(smooth, 0, floor);
        for (int tries = 0; fall && tries < 3; ++tries, fall = highestFall(smooth, fall->end, floor)) {
            const std::vector<BouncePath> starts = startsFor(*fall, points, floor, size);
            for (const BouncePath& start : starts) {
                const BouncePath path = fromFirstFlight(followed(start, points, size, 3), points, size);
                constant.enter(path);
                if (!fitsWithin(0.02) && &start == &starts.front()) {
                    const bool earlier = path.top < start.top - start.fallTime();
                    if (const BouncePath singly = followedSingly(earlier ? path : start, points, size);
                        isPassive(singly)) {
                        loose.enter(singly);
                    }
                }
                if (fitsWithin(0.02)) {
                    break;
                }
            }
            if (fitsWithin(0.04)) {
                break;
            }
        }
        if (fitsWithin(fairMisfit)) {
            break;
        }
    }
    if (constant.misfit == HUGE_VAL) {
        return std::nullopt;
    }
    constant.best.top += measured.front().x;
    loose.best.top += measured.front().x;
    if (loose.misfit < 0.8 * constant.misfit) {
        return BounceGuess{constant.best, loose.best, size, loose.misfit, measured.size()};
    }
    return BounceGuess{constant.best, std::nullopt, size, constant.misfit, measured.size()};
}

std::optional<BounceGuess> findBounces(Points points) {
    const auto whole = findBouncesThroughout(points);
    if (whole && whole->misfit < 2 * fairMisfit) {
        return whole;
    }
    // The ball may have been caught or picked up. An early part counts if it fits well over two impacts.
    for (std::size_t count = points.size() * 3 / 4; count >= 20 && 5 * count > points.size();
         count = count * 3 / 4) {
        const auto part = findBouncesThroughout(spread(points.first(count), 5000));
        if (part && part->misfit < fairMisfit && (!whole || part->misfit < whole->misfit / 3) &&
            part->path.restitution < 1 &&
            part->path.top + part->path.fallTime() * (1 + 2 * part->path.restitution) < points[count - 1].x) {
            return BounceGuess{part->path, part->loose, part->size, part->misfit, count};
        }
    }
    return whole;
}

} // namespace bouncelab
