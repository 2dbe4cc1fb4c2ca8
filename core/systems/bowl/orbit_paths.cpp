#include "core/systems/bowl/orbit_paths.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab::bowl {
namespace {

State flown(const Setup& setup, const State& s, double t) {
    return {s[0] + s[2] * t, s[1] + (s[3] - setup.gravity * t / 2) * t, s[2], s[3] - setup.gravity * t};
}

void addFlight(const Setup& setup, const Hop& hop, std::vector<Point>& line) {
    constexpr int segments = 48;
    for (int i = 0; i <= segments; ++i) {
        const State state = flown(setup, hop.start, hop.time * i / segments);
        line.push_back({state[0], state[1]});
    }
}

void addArc(const Setup& setup, Hop hop, std::vector<std::vector<Point>>& arcs) {
    const double near = 1e-6 * setup.radius;
    const State end = flown(setup, hop.start, hop.time);
    if (std::hypot(end[0] - hop.start[0], end[1] - hop.start[1]) < near) {
        hop.time /= 2; // straight up and down
    }
    std::vector<Point> arc;
    addFlight(setup, hop, arc);
    const auto meet = [near](Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y) < near; };
    const auto isReverse = [&](auto& other) {
        return std::equal(arc.begin(), arc.end(), other.rbegin(), meet);
    };
    if (std::ranges::none_of(arcs, isReverse)) {
        arcs.push_back(arc);
    }
}

std::vector<Point> neighbourOf(const Setup& setup, const ImpactMap& map, const Cycle& cycle) {
    std::vector<Point> line;
    Point point{cycle.points[0].x + 0.03, cycle.points[0].y};
    for (std::size_t i = 0; i < cycle.points.size() + 4; ++i) {
        const std::optional<MapStep> step = map.step(point);
        const Point twin = cycle.points[i % cycle.points.size()];
        // Once it has plainly left, more of it would only hide the orbit.
        if (!step || std::hypot(point.x - twin.x, point.y - twin.y) > 0.5) {
            break;
        }
        for (const Hop& hop : map.hopsFrom(std::exchange(point, step->image))) {
            addFlight(setup, hop, line);
        }
    }
    return line;
}

} // namespace

double roomBeside(const Setup& setup, const State& state) {
    return std::max(0.0, setup.halfWidthAt(state[1]) - std::abs(state[0]));
}

PeriodicOrbit orbitOf(const Setup& setup, const ImpactMap& map, const Cycle& cycle) {
    PeriodicOrbit result{
        .period = cycle.period, .bounces = cycle.points.size(), .multipliers = cycle.multipliers};
    double bestMerit = -1;
    for (const Point point : cycle.points) {
        for (const Hop& hop : map.hopsFrom(point)) {
            addArc(setup, hop, result.arcs);
            result.impacts.push_back({hop.start[0], hop.start[1]});
            const double rise = setup.gravity > 0 ? hop.start[3] / setup.gravity : 0;
            if (const State top = flown(setup, hop.start, std::clamp(rise, 0.0, hop.time));
                top[1] > result.endPoint.y * (1 + 1e-9)) {
                result.endPoint = {top[0], top[1]};
            }
            // A row that lay along the path would stay on the orbit, and hide its instability.
            for (const double share : {0.3, 0.7}) {
                const State state = flown(setup, hop.start, share * hop.time);
                const double merit =
                    roomBeside(setup, state) * std::abs(state[3]) / std::hypot(state[2], state[3]);
                if (merit > bestMerit) {
                    bestMerit = merit;
                    result.start = state;
                }
            }
        }
    }
    result.choice = {OrbitFamily::Found, result.endPoint.y, result.start, result.bounces};
    result.neighbour = neighbourOf(setup, map, cycle);
    return result;
}

} // namespace bouncelab::bowl
