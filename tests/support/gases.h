#pragma once

// Balls that collide, for tests and benchmarks, and checks of them that share nothing with the engine.

#include "core/systems/arena/starts.h"
#include "tests/support/changes.h"
#include "tests/support/random_outline.h"

namespace bouncelab::testing {

/// Listed balls that collide, without gravity.
inline Parameters collidersOf(const Pieces& pieces, const std::vector<arena::Body>& balls,
                              Changes changes = {}) {
    std::vector<Parameters> records;
    records.reserve(balls.size());
    for (const arena::Body& ball : balls) {
        records.push_back(changed(Parameters(arena::bodyTable()), {{"x", ball.position.x},
                                                                   {"y", ball.position.y},
                                                                   {"vx", ball.velocity.x},
                                                                   {"vy", ball.velocity.y},
                                                                   {"spin", ball.spin},
                                                                   {"radius", ball.radius},
                                                                   {"mass", ball.mass},
                                                                   {"inertia", ball.inertia}}));
    }
    return changed(arenaOf(pieces, {}, {},
                           {{"gravity", 0.0},
                            {"collisions", true},
                            {"start", "listed"},
                            {"bodies", Records(std::move(records))}}),
                   changes);
}

/// Discs of unit diameter, mass and speed, in a square that repeats.
inline Parameters gasOf(double count, double packing, Changes changes = {}) {
    const double side = std::sqrt(count * std::numbers::pi / 4 / packing);
    return changed(arenaOf({}, {side / 2, side / 2}, {},
                           {{"gravity", 0.0},
                            {"collisions", true},
                            {"start", "random"},
                            {"balls", count},
                            {"ball_radius", 0.5},
                            {"random_speed", 1.0},
                            {"wrap_x", side},
                            {"wrap_y", side},
                            {"spread_x", side},
                            {"spread_y", side}}),
                   changes);
}

/// The same with some discs that are `ratio` times as wide, and as dense, which cover a fifth of the square.
inline Parameters mixtureOf(double count, double packing, double ratio) {
    const Parameters gas = gasOf(count, packing * 0.8);
    const double side = gas.number("wrap_x");
    const auto inRow = static_cast<int>(std::max(side * std::sqrt(0.8 / std::numbers::pi) / ratio, 1.0));
    std::vector<arena::Body> large;
    for (int row = 0; row < inRow; ++row) {
        for (int column = 0; column < inRow; ++column) {
            large.push_back({.position = Point{column + 0.5, row + 0.5} * (side / inRow),
                             .radius = ratio / 2,
                             .mass = ratio * ratio});
        }
    }
    return changed(gas, {{"start", "mixed"}, {"bodies", collidersOf({}, large).value("bodies")}});
}

/// Balls 4 cm wide that fall into a box a metre wide.
inline Parameters heapOf(double count, Changes changes = {}) {
    return changed(arenaOf(box({0, 0}, {1, 2}), {0.5, 1}, {},
                           {{"collisions", true},
                            {"start", "random"},
                            {"balls", count},
                            {"ball_radius", 0.02},
                            {"restitution", 0.5},
                            {"random_speed", 0.5},
                            {"spread_x", 0.95},
                            {"spread_y", 1.9}}),
                   changes);
}

/// The greatest depth to which two balls overlap, by trying all pairs; 0 if none do. No ball waits or has
/// left.
inline double deepestOverlap(const Simulation& simulation, const Parameters& parameters) {
    const arena::Starts starts(parameters);
    const Point wrap{parameters.number("wrap_x"), parameters.number("wrap_y")};
    std::vector<Point> places(simulation.bodyCount());
    simulation.positions(places);
    const auto nearest = [](double way, double period) {
        return period > 0 ? std::min(std::abs(way), period - std::abs(way)) : way;
    };
    double deepest = 0;
    for (std::size_t a = 0; a < places.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const Point way = places[a] - places[b];
            deepest = std::max(deepest, starts.traits(a).radius + starts.traits(b).radius -
                                            norm({nearest(way.x, wrap.x), nearest(way.y, wrap.y)}));
        }
    }
    return deepest;
}

/// Balls of mixed sizes and masses in a random closed outline.
class RandomGas {
public:
    explicit RandomGas(std::uint64_t seed) : outline_(seed), parameters_(outline_.parameters()) {
        std::mt19937_64 dice(seed);
        const auto pick = [&](std::initializer_list<double> values) {
            return std::data(values)[dice() % values.size()];
        };
        const double scale = parameters_.number("spread_x") * 2;
        const Point centre{parameters_.number("x"), parameters_.number("y")};
        const arena::Body guest{.position = centre,
                                .spin = pick({0, 30}),
                                .radius = pick({0.01, 0.1, 0.2}) * scale,
                                .mass = pick({0.1, 1, 30}),
                                .inertia = 1};
        parameters_ = changed(parameters_, {{"collisions", true},
                                            {"start", "mixed"},
                                            {"balls", pick({1, 4, 12, 24})},
                                            {"bodies", collidersOf({}, {guest}).value("bodies")},
                                            {"ball_radius", pick({0, 0.01, 0.04, 0.06}) * scale},
                                            {"spread_x", scale},
                                            {"spread_y", scale},
                                            {"friction", pick({0, 0, 0.3})},
                                            {"tangential_restitution", pick({0, 0.5})},
                                            {"elastic_time", pick({1e-3, 1e-2})}});
        size_ = scale + norm(centre);
    }

    [[nodiscard]] const Parameters& parameters() const { return parameters_; }

    /// Looks ten times a second, unless `budget` is spent between two looks.
    [[nodiscard]] RandomOutline::Outcome run(int looks, Budget budget) const {
        RandomOutline::Outcome outcome;
        if (!arenaModel().check(parameters_).empty()) {
            return outcome;
        }
        const auto simulation = arenaModel().start(parameters_);
        const Energy start = simulation->totals()->energy;
        std::vector<Sample> starts;
        while (starts.size() < simulation->bodyCount()) {
            starts.push_back(simulation->sample(starts.size()));
        }
        try {
            for (int look = 1; look <= looks && outcome.fault.empty() &&
                               simulation->advanceTo(look / 10.0, budget, nullptr);
                 ++look) {
                outcome.fault = faultOf(*simulation, starts, start);
            }
        } catch (const RunStopped& stopped) {
            outcome.stop = stopped.what();
        }
        outcome.events = simulation->eventCount();
        return outcome;
    }

private:
    [[nodiscard]] std::string faultOf(const Simulation& simulation, std::span<const Sample> starts,
                                      const Energy& start) const {
        const double t = simulation.time();
        if (const double overlap = deepestOverlap(simulation, parameters_); !(overlap < 1e-12 * size_)) {
            return fmt::format("at t = {}, balls overlap by {} of the size", t, overlap / size_);
        }
        for (std::size_t ball = 0; ball < starts.size(); ++ball) {
            if (const auto line = outline_.lineCrossed(starts[ball], simulation.sample(ball))) {
                return fmt::format("at t = {}, ball {} has crossed closed line {}", t, ball, *line);
            }
        }
        const Energy now = simulation.totals()->energy;
        const double gain =
            (now.total() - start.total() - now.work) /
            (start.kinetic + std::abs(start.gravitational) + now.kinetic + std::abs(now.gravitational));
        const bool isLossless = parameters_.number("restitution") == 1 && parameters_.number("friction") == 0;
        return (isLossless ? std::abs(gain) : gain) <= 1e-9
                   ? std::string()
                   : fmt::format("at t = {}, {} of the energy is gained", t, gain);
    }

    RandomOutline outline_;
    Parameters parameters_;
    double size_ = 0;
};

} // namespace bouncelab::testing
