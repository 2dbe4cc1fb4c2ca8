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
    std::optional<BounceGuess> best;
    const auto consider = [&](BouncePath path) {
        for (const bool held : {true, false}) {
            path.held = held;
            const double misfit = path.family(size).misfit(path.values(), overall);
            if (std::isfinite(path.restTime()) && path.fallTime() > 0 && (!best || misfit < best->misfit)) {
                best = {path, size, misfit, measured.size()};
            }
        }
    };
    // A wider median is tried only if need be: it survives bursts of outliers, but flattens brief bounces.
    for (const std::size_t neighbours : {1, 3, 12}) {
        const std::vector<Point> smooth = despiked(points, neighbours);
        const double floor = std::ranges::min(smooth, {}, &Point::y).y;
        std::optional<Fall> fall = highestFall(smooth, 0, floor);
        for (int tries = 0; fall && tries < 3; ++tries, fall = highestFall(smooth, fall->end, floor)) {
            for (const BouncePath& start : startsFor(*fall, points, floor, size)) {
                consider(fromFirstFlight(followed(start, points, size, 3), points, size));
                if (best && best->misfit < 0.02) {
                    break;
                }
            }
            if (best && best->misfit < 0.04) {
                break;
            }
        }
        if (best && best->misfit < fairMisfit) {
            break;
        }
    }
    if (best) {
        best->path.top += measured.front().x;
    }
    return best;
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
            return BounceGuess{part->path, part->size, part->misfit, count};
        }
    }
    return whole;
}

} // namespace bouncelab
