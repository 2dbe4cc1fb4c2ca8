// A seek in a ten-minute run of 256 balls, beside the same seek without keyframes.

#include "core/format/scenario_file.h"
#include "core/run/run.h"
#include "core/systems/catalogue.h"

#include <benchmark/benchmark.h>

#include <random>

using namespace bouncelab;

namespace {

constexpr double tenMinutes = 600;

void seekAtRandom(benchmark::State& state, bool keyframes) {
    Run run(newScenario(modelNamed("bowl")), {.keyframes = keyframes});
    run.advanceTo(tenMinutes, Deadline::max());
    std::mt19937 random(1);
    double slowest = 0;
    for ([[maybe_unused]] auto round : state) {
        const Deadline start = WallClock::now();
        run.advanceTo(std::uniform_real_distribution(0.0, tenMinutes)(random), Deadline::max());
        slowest =
            std::max(slowest, std::chrono::duration<double, std::milli>(WallClock::now() - start).count());
    }
    state.counters["slowest_ms"] = slowest;
}

/// From the start to a time not yet reached, which also records every curve on the way.
void seekIntoTheUnknown(benchmark::State& state) {
    for ([[maybe_unused]] auto round : state) {
        Run run(newScenario(modelNamed("bowl")), {.keyframes = true});
        run.advanceTo(tenMinutes, Deadline::max());
    }
}

} // namespace

BENCHMARK_CAPTURE(seekAtRandom, baseline_no_keyframes, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(seekAtRandom, keyframes, true)->Unit(benchmark::kMillisecond);
BENCHMARK(seekIntoTheUnknown)->Unit(benchmark::kMillisecond);

BENCHMARK_MAIN();
