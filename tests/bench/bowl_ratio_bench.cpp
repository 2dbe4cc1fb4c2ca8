// The bowl on one core, in units of a plain scalar bounce.

#include "core/base/parallel.h"
#include "core/systems/bowl/bowl_model.h"
#include "tests/bench/unit_bounces.h"
#include "tests/bench/whole_process.h"

#include <hwy/targets.h>

using namespace bouncelab;

namespace {

/// Others who share the core change its speed from one second to the next. So the two take short turns, and
/// the turn with the median ratio counts.
template <class Work>
void reportInUnits(benchmark::State& state, const Work& secondsEach) {
    constexpr int rounds = 200;
    testing::UnitBounces plain;
    std::vector<std::pair<double, double>> turns; // (ratio, unit)
    for ([[maybe_unused]] auto turn : state) {
        const double seconds = secondsFor([&] {
            for (int round = 0; round < rounds; ++round) {
                plain.bounce();
            }
        });
        const double unit = seconds / rounds / testing::UnitBounces::count;
        turns.emplace_back(secondsEach() / unit, unit);
    }
    std::ranges::sort(turns);
    const auto [units, unit] = turns[turns.size() / 2];
    state.counters["unit_ns"] = 1e9 * unit;
    state.counters["unit_energy_error"] = plain.energyError();
    state.counters["ns"] = 1e9 * unit * units;
    state.counters["units"] = units;
    state.counters["times_as_fast"] = 1 / units;
    state.counters["times_at_worst"] = 1 / turns.back().first;
    state.counters["times_at_best"] = 1 / turns.front().first;
}

/// Below the rim at 1 m, no ball meets a wall.
Parameters rowAt(double height, double balls = 16'384) {
    return bowlModel().defaults().with("balls", balls).with("spacing", 1e-5).with("height", height);
}

/// `preload` is a library that the program loads first.
void process(benchmark::State& state, double height, const char* preload) {
    qputenv("LD_PRELOAD", preload);
    reportInUnits(state, [&] {
        const Outcome outcome = runProgram(bowlModel(), rowAt(height), 2000, {"--threads", "1"});
        return outcome.seconds / outcome.events;
    });
    qunsetenv("LD_PRELOAD");
}

/// For one second of one ball, with the bounces that lead up to its slide, and with AVX2.
void sliding(benchmark::State& state, const char* shape, double depth) {
    constexpr double balls = 20'000;
    constexpr double until = 30;
    const ThreadLimit oneCore(1);
    hwy::DisableTargets(HWY_AVX3 | HWY_AVX3_DL);
    const Parameters row =
        rowAt(0.9, balls).with("restitution", 0.3).with("shape", shape).with("depth", depth);
    reportInUnits(state,
                  [&] { return secondsFor([&] { runTo(*bowlModel().start(row), until); }) / balls / until; });
}

} // namespace

BENCHMARK_CAPTURE(process, avx2_no_walls, 0.95, BOUNCELAB_AVX2_ONLY)->Iterations(15);
BENCHMARK_CAPTURE(process, avx2_walls, 1.6, BOUNCELAB_AVX2_ONLY)->Iterations(15);
BENCHMARK_CAPTURE(process, widest_no_walls, 0.95, "")->Iterations(15);
BENCHMARK_CAPTURE(process, widest_walls, 1.6, "")->Iterations(15);
BENCHMARK_CAPTURE(sliding, circle, "circle", 1)->Iterations(5);
BENCHMARK_CAPTURE(sliding, ellipse, "ellipse", 0.7)->Iterations(5);
BENCHMARK_CAPTURE(sliding, parabola, "parabola", 0.7)->Iterations(5);
BENCHMARK_CAPTURE(sliding, wedge, "wedge", 0.7)->Iterations(5);

BENCHMARK_MAIN();
