#include "core/math/cycle_solver.h"

#include "core/base/task.h"
#include "core/math/plane.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr int mostIterations = 30;
constexpr int mostHalvings = 6;
constexpr double closedGap = 1e-11;
constexpr std::size_t pathLength = 2000;
constexpr std::size_t guessesPerPath = 100;
constexpr std::size_t mostCycles = 20;

Point plus(Point a, Point b, double weight = 1) {
    return {a.x + weight * b.x, a.y + weight * b.y};
}

double distance(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Point carried(const MapStep& step, Point offset) {
    return plus(plus({}, step.byX, offset.x), step.byY, offset.y);
}

/// The map linearised along a chain of points that nearly closes.
struct Chain {
    Cycle cycle;
    std::vector<MapStep> steps;
    std::vector<Point> gaps; ///< Each point's image less the next point.
    double gap = 0;          ///< The length of them all.
    Point byX{1, 0};         ///< The columns of the whole turn's derivative, M.
    Point byY{0, 1};
};

std::optional<Chain> chainThrough(const CycleMap& map, const std::vector<Point>& points) {
    Chain chain{.cycle = {.points = points}};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::optional<MapStep> step = map.step(points[i]);
        if (!step) {
            return std::nullopt;
        }
        const Point gap = plus(step->image, points[(i + 1) % points.size()], -1);
        chain.steps.push_back(*step);
        chain.gaps.push_back(gap);
        chain.gap = std::hypot(chain.gap, gap.x, gap.y);
        chain.byX = carried(*step, chain.byX);
        chain.byY = carried(*step, chain.byY);
        // Step by step, since the determinant of a very unstable M is lost in cancellation.
        chain.cycle.multipliers.product *= cross(step->byX, step->byY);
        chain.cycle.period += step->time;
    }
    chain.cycle.multipliers.sum = chain.byX.x + chain.byY.y;
    return std::isfinite(chain.gap + chain.cycle.multipliers.sum) ? std::optional(chain) : std::nullopt;
}

/// Solves d[i+1] = J[i]·d[i] + gap[i] round the chain, which comes to (I − M)·d[0] = the gaps carried round.
std::vector<Point> corrections(const Chain& chain) {
    Point total;
    for (std::size_t i = 0; i < chain.steps.size(); ++i) {
        total = plus(carried(chain.steps[i], total), chain.gaps[i]);
    }
    const Point a = plus({1, 0}, chain.byX, -1);
    const Point b = plus({0, 1}, chain.byY, -1);
    const double determinant = 1 - chain.cycle.multipliers.sum + chain.cycle.multipliers.product;
    // In an integrable system cycles form a line, along which I − M is singular: take the shortest way to it.
    std::vector<Point> shifts{std::abs(determinant) > 1e-7
                                  ? plus({}, {cross(total, b), cross(a, total)}, 1 / determinant)
                                  : plus({}, {dot(a, total), dot(b, total)}, 1 / (dot(a, a) + dot(b, b)))};
    for (std::size_t i = 0; i + 1 < chain.steps.size(); ++i) {
        shifts.push_back(plus(carried(chain.steps[i], shifts.back()), chain.gaps[i]));
    }
    return shifts;
}

/// A step of Newton's method, shortened until it narrows the gaps.
std::optional<Chain> improved(const CycleMap& map, const Chain& chain) {
    const std::vector<Point> shifts = corrections(chain);
    for (int halvings = 0; halvings <= mostHalvings; ++halvings) {
        std::vector<Point> points = chain.cycle.points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = plus(points[i], shifts[i], std::ldexp(1.0, -halvings));
        }
        if (auto next = chainThrough(map, points); next && next->gap < chain.gap) {
            return next;
        }
    }
    return std::nullopt;
}

bool repeatsShorterCycle(const Cycle& cycle) {
    return std::any_of(cycle.points.begin() + 1, cycle.points.end(),
                       [&](Point point) { return distance(point, cycle.points.front()) < 1e-4; });
}

bool alike(const Cycle& a, const Cycle& b) {
    return std::abs(a.period - b.period) <= 1e-7 * a.period &&
           std::abs(a.multipliers.sum - b.multipliers.sum) <= 1e-5 * (1 + std::abs(a.multipliers.sum));
}

/// The start itself, and then the stretches that come nearest to closing, each unlike the others.
std::vector<std::vector<Point>> closeReturns(const CycleMap& map, Point start, std::size_t length) {
    std::vector<Point> path{start};
    for (auto step = map.step(start); step && path.size() < pathLength; step = map.step(step->image)) {
        path.push_back(step->image);
    }
    std::vector<std::pair<double, std::size_t>> returns;
    for (std::size_t i = 0; i + length < path.size(); ++i) {
        returns.emplace_back(i == 0 ? 0 : distance(path[i], path[i + length]), i);
    }
    std::ranges::sort(returns);
    std::vector<std::vector<Point>> guesses;
    for (const auto& near : returns) {
        const auto stretch = std::span(path).subspan(near.second, length);
        const auto covers = [&](const auto& guess) { return distance(guess[0], stretch[0]) < 0.01; };
        if (guesses.size() < guessesPerPath && std::ranges::none_of(guesses, covers)) {
            guesses.emplace_back(stretch.begin(), stretch.end());
        }
    }
    return guesses;
}

} // namespace

std::optional<Cycle> refineCycle(const CycleMap& map, const std::vector<Point>& guess) {
    std::optional<Chain> chain = chainThrough(map, guess);
    if (!chain || guess.empty()) {
        return std::nullopt;
    }
    for (int iteration = 0; iteration < mostIterations && chain->gap > 1e-15; ++iteration) {
        std::optional<Chain> next = improved(map, *chain);
        if (!next) {
            break;
        }
        chain = std::move(next);
    }
    return chain->gap <= closedGap ? std::optional(chain->cycle) : std::nullopt;
}

std::vector<Cycle> findCycles(const CycleMap& map, std::span<const Point> starts, std::size_t length) {
    std::vector<Cycle> cycles;
    for (const Point start : starts) {
        for (const std::vector<Point>& guess : closeReturns(map, start, length)) {
            checkpoint();
            const std::optional<Cycle> cycle = refineCycle(map, guess);
            if (cycle && !repeatsShorterCycle(*cycle) &&
                std::ranges::none_of(cycles, [&](const Cycle& known) { return alike(known, *cycle); })) {
                cycles.push_back(*cycle);
            }
        }
    }
    std::ranges::sort(cycles, {}, [](const Cycle& cycle) { return std::abs(cycle.multipliers.sum); });
    cycles.resize(std::min(cycles.size(), mostCycles));
    return cycles;
}

} // namespace bouncelab
