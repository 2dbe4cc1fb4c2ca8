#include "core/base/translation.h"
#include "core/systems/bowl/bowl_instruments.h"
#include "core/systems/bowl/impact_map.h"
#include "core/systems/bowl/orbit_paths.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace bouncelab::bowl {
namespace {

/// How far the families keep from their degenerate ends, as a share of the room.
constexpr double margin = 1e-3;

/// The value between `inside` and `outside` at which `holds` turns false.
template <class Test>
double edgeOf(const Test& holds, double inside, double outside) {
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = (inside + outside) / 2;
        (holds(middle) ? inside : outside) = middle;
    }
    return inside;
}

class BowlOrbits final : public OrbitFinder {
public:
    explicit BowlOrbits(const Parameters& parameters) : parameters_(parameters), setup_(parameters) {}

    [[nodiscard]] std::optional<Advice> obstacle(OrbitFamily family) const override {
        if (setup_.restitution < 1) {
            return advice(
                "restitution", 1.0, Core::tr("Set Restitution to 1"),
                Core::tr("With a restitution below 1 each bounce loses energy, so no path can repeat."));
        }
        if (family == OrbitFamily::Found) {
            return std::nullopt;
        }
        if (setup_.gravity == 0) {
            return advice(
                "gravity", 9.81, Core::tr("Set Gravity to 9.81"),
                Core::tr(
                    "This orbit needs gravity to bring the ball back. Other orbits can still be found."));
        }
        if (family == OrbitFamily::Vertical && setup_.shape == Shape::Wedge) {
            return Advice{
                "shape", Core::tr("A vertical drop meets the wedge's tip, which has no tangent, so it has no "
                                  "multipliers. Choose another orbit.")};
        }
        if (const double x = margin * setup_.radius;
            family == OrbitFamily::TwoBounce && !fitsUnderCeiling(x)) {
            return advice("ceiling", 2 * arcTop(x), Core::tr("Raise the Ceiling"),
                          Core::tr("The ceiling is too low for the flight between the two bounces."));
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<PeriodicOrbit> orbit(const OrbitChoice& choice) const override {
        if (choice.family == OrbitFamily::Found) {
            const ImpactMap map(setup_, choice.state);
            const std::vector<Point> guess = map.impactsAfter(choice.state, choice.bounces);
            const auto cycle = guess.size() == choice.bounces ? refineCycle(map, guess) : std::nullopt;
            return cycle ? std::optional(orbitOf(setup_, map, *cycle)) : std::nullopt;
        }
        const Interval limits = ends(choice.family);
        const double end = std::clamp(choice.end, limits.low, limits.high);
        const auto [map, cycle] = member(choice.family, end);
        if (!cycle) {
            return std::nullopt;
        }
        PeriodicOrbit result = orbitOf(setup_, map, *cycle);
        result.choice = {choice.family, end};
        if (choice.family == OrbitFamily::Vertical) {
            result.start = {0, end};
            result.endPoint = {0, end};
        } else {
            result.endPoint = {end, setup_.surfaceAt(end)};
        }
        return result;
    }

    [[nodiscard]] PeriodicOrbit moved(const PeriodicOrbit& from, double end) const override {
        if (from.choice.family != OrbitFamily::Found) {
            return orbit({from.choice.family, end}).value_or(from);
        }
        // Follow the orbit through small changes of energy, by the secant method on the height of its top.
        PeriodicOrbit best = from;
        double energy = ImpactMap(setup_, from.start).energy();
        std::vector<Point> points = ImpactMap(setup_, energy).impactsAfter(from.start, from.bounces);
        double energyPerHeight = setup_.gravity;
        double stride = 0.02;
        for (int step = 0; step < 60 && stride > 1e-4; ++step) {
            const double miss = end - best.endPoint.y;
            const double change = std::clamp(energyPerHeight * miss, -stride * energy, stride * energy);
            if (!(std::abs(change) > 1e-13 * energy)) {
                break;
            }
            const ImpactMap map(setup_, energy + change);
            const std::optional<Cycle> cycle = refineCycle(map, points);
            const auto next = cycle ? std::optional(orbitOf(setup_, map, *cycle)) : std::nullopt;
            if (!next || !(std::abs(end - next->endPoint.y) < std::abs(miss))) {
                stride /= 2;
                continue;
            }
            energyPerHeight = change / (next->endPoint.y - best.endPoint.y);
            energy += change;
            points = cycle->points;
            best = *next;
        }
        return best;
    }

    [[nodiscard]] double endNear(OrbitFamily family, Point point) const override {
        if (family != OrbitFamily::TwoBounce) {
            return point.y;
        }
        if (!setup_.isRound()) {
            return point.x;
        }
        // By the angle from the centre, since near the rim x hardly changes.
        const double angle = std::atan2(point.x / setup_.radius, 1 - point.y / setup_.depth);
        return setup_.radius * std::sin(std::clamp(angle, 0.0, std::numbers::pi / 2));
    }

    [[nodiscard]] std::optional<double> endOfStart(OrbitFamily family) const override {
        const bool onAxis = family == OrbitFamily::Vertical && setup_.x == 0 && setup_.vx == 0;
        return onAxis ? std::optional(setup_.reach()) : std::nullopt;
    }

    [[nodiscard]] std::vector<Interval> stableEnds(OrbitFamily family) const override {
        const auto stable = [&](double end) {
            const std::optional<Cycle> cycle = member(family, end).second;
            return cycle && cycle->multipliers.stability() == Stability::Stable;
        };
        constexpr int samples = 100;
        const Interval limits = ends(family);
        std::vector<Interval> ranges;
        double last = limits.low;
        bool within = false;
        for (int i = 0; i <= samples; ++i) {
            const double end = limits.low + limits.length() * i / samples;
            const bool now = stable(end);
            if (now && !within) {
                ranges.push_back({i == 0 ? 0 : edgeOf(stable, end, last), end});
            } else if (within) {
                ranges.back().high = now ? end : edgeOf(stable, last, end);
            }
            within = now;
            last = end;
        }
        return ranges;
    }

    [[nodiscard]] std::vector<PeriodicOrbit> search(const State& state, std::size_t bounces) const override {
        const ImpactMap map(setup_, state);
        std::vector<Point> starts = map.impactsAfter(state, 1);
        if (!starts.empty()) {
            // A path that is itself periodic, such as a drop down the axis, would give just one guess.
            starts.push_back({starts[0].x + 2e-3, starts[0].y});
        }
        std::vector<PeriodicOrbit> orbits;
        for (const Cycle& cycle : findCycles(map, starts, bounces)) {
            // Only what can be rebuilt from a saved scenario.
            if (const auto rebuilt = orbit(orbitOf(setup_, map, cycle).choice)) {
                orbits.push_back(*rebuilt);
            }
        }
        return orbits;
    }

    [[nodiscard]] std::optional<Parameters> launch(const PeriodicOrbit& orbit) const override {
        const double halfRow = std::floor(static_cast<double>(setup_.balls) / 2);
        const double vessel = roomBeside(setup_, orbit.start);
        const double spacing = halfRow * setup_.spacing < vessel ? setup_.spacing : vessel / (2 * halfRow);
        return restartedFrom(parameters_.with(keys::bowl::spacing, spacing), orbit.start);
    }

private:
    [[nodiscard]] Advice advice(const char* key, double value, const std::string& label,
                                const std::string& message) const {
        Advice result{key, message, label};
        if (!objection(parameters_.spec(key), value) &&
            problemsOf(Setup(parameters_.with(key, value))).empty()) {
            result.remedy = parameters_.with(key, value);
        }
        return result;
    }

    /// The surface's dy/dx, for x > 0.
    [[nodiscard]] double slopeAt(double x) const {
        const double u = x / setup_.radius;
        const double curved = setup_.isRound() ? u / std::sqrt((1 - u) * (1 + u)) : 2 * u;
        return setup_.depth / setup_.radius * (setup_.shape == Shape::Wedge ? 1 : curved);
    }

    // A flight that leaves (x, y) along the normal has vy = |vx|/slope. It lands at (−x, y) if
    // vx² = g·x·slope, and so rises by x/(2·slope).
    [[nodiscard]] double arcTop(double x) const { return setup_.surfaceAt(x) + x / (2 * slopeAt(x)); }
    [[nodiscard]] bool fitsUnderCeiling(double x) const { return arcTop(x) < (1 - 1e-6) * setup_.ceiling; }

    [[nodiscard]] Interval ends(OrbitFamily family) const {
        if (family == OrbitFamily::Vertical) {
            return {margin * std::min(setup_.radius, setup_.depth), (1 - margin) * setup_.ceiling};
        }
        const Interval all{margin * setup_.radius, (1 - margin) * setup_.radius};
        const auto fits = [this](double x) { return fitsUnderCeiling(x); };
        return {all.low, fits(all.high) ? all.high : edgeOf(fits, all.low, all.high)};
    }

    [[nodiscard]] std::pair<ImpactMap, std::optional<Cycle>> member(OrbitFamily family, double end) const {
        if (family == OrbitFamily::Vertical) {
            const ImpactMap map(setup_, setup_.gravity * end);
            return {map, refineCycle(map, {Point{}})};
        }
        const double across = std::sqrt(setup_.gravity * end * slopeAt(end));
        const State leaving{end, setup_.surfaceAt(end), -across, across / slopeAt(end)};
        const ImpactMap map(setup_, leaving);
        const double place = map.pointOf(leaving).x;
        return {map, refineCycle(map, {{place, 0}, {-place, 0}})};
    }

    Parameters parameters_;
    Setup setup_;
};

} // namespace

std::shared_ptr<const OrbitFinder> makeOrbitFinder(const Parameters& parameters) {
    return std::make_shared<BowlOrbits>(parameters);
}

} // namespace bouncelab::bowl
