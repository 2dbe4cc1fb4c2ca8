#pragma once

// Scenarios of colliding balls, for the tests of what is read off them.

#include "core/run/run.h"
#include "tests/support/checks.h"
#include "tests/support/drawings.h"

namespace bouncelab::testing {

/// Each is x, y, vx, vy, radius and mass.
inline Records ballsIn(std::initializer_list<std::array<double, 6>> balls) {
    std::vector<Parameters> records;
    for (const auto& [x, y, vx, vy, radius, mass] : balls) {
        records.push_back(Parameters(arena::bodyTable())
                              .with("x", x)
                              .with("y", y)
                              .with("vx", vx)
                              .with("vy", vy)
                              .with("radius", radius)
                              .with("mass", mass));
    }
    return Records(std::move(records));
}

inline Scenario changed(Scenario scenario, Changes changes) {
    for (const auto& [path, value] : changes) {
        (scenario.view.find(path) != nullptr    ? scenario.view
         : scenario.about.find(path) != nullptr ? scenario.about
                                                : scenario.parameters)
            .set(path, value);
    }
    return scenario;
}

/// Discs at 1 m/s in a repeating square of 1 m.
inline Scenario openGas(double balls, double packing) {
    return changed(scenarioOf(arenaModel()), {{"pieces", Records()},
                                              {"gravity", 0.0},
                                              {"collisions", true},
                                              {"start", "random"},
                                              {"balls", balls},
                                              {"ball_radius", std::sqrt(packing / balls / std::numbers::pi)},
                                              {"x", 0.5},
                                              {"y", 0.5},
                                              {"spread_x", 1.0},
                                              {"spread_y", 1.0},
                                              {"wrap_x", 1.0},
                                              {"wrap_y", 1.0},
                                              {"random_speed", 1.0}});
}

/// The same between walls. Piece 0 is the "Floor", and the sides, 1 and 3, are both a "Side".
inline Scenario boxedGas(double balls, double packing) {
    Pieces walls = polygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    walls[0].name = "Floor";
    walls[1].name = walls[3].name = "Side";
    return changed(openGas(balls, packing), {{"pieces", piecesIn(walls)},
                                             {"wrap_x", 0.0},
                                             {"wrap_y", 0.0},
                                             {"spread_x", 0.9},
                                             {"spread_y", 0.9}});
}

/// Advances in this many slices, and adds what is new to `recording`.
inline void recordTo(Run& run, double t, Recording& recording, int slices = 1) {
    const double from = run.simulation().time();
    for (int slice = 1; slice <= slices; ++slice) {
        while (!run.advanceTo(std::lerp(from, t, 1.0 * slice / slices), WallClock::now())) {
            recording.append(run.takeRecording());
        }
    }
    recording.append(run.takeRecording());
}

} // namespace bouncelab::testing
