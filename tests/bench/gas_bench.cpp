// Balls that collide, through `bouncelab run` on one core, beside the unit of speed.

#include "tests/bench/unit_bounces.h"
#include "tests/bench/whole_process.h"
#include "tests/support/gases.h"

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

double unitSeconds() {
    constexpr int rounds = 1000;
    UnitBounces balls;
    return secondsFor([&] {
               for (int round = 0; round < rounds; ++round) {
                   balls.bounce();
               }
           }) /
           (rounds * UnitBounces::count);
}

void collisions(benchmark::State& state, const Parameters& parameters, double until) {
    const double before = unitSeconds();
    Outcome outcome;
    for ([[maybe_unused]] auto round : state) {
        outcome = runProgram(arenaModel(), parameters, until, {"--threads", "1"});
    }
    const double unit = (before + unitSeconds()) / 2;
    const double each = outcome.seconds / (outcome.events / 2); // a collision is an event of each ball
    state.counters["ns_per_collision"] = 1e9 * each;
    state.counters["units"] = each / unit;
    state.counters["unit_ns"] = 1e9 * unit;
    state.counters["bytes_per_ball"] =
        outcome.peakMegabytes * 1e6 / static_cast<double>(arenaModel().bodyCount(parameters));
    state.counters["times_real_time"] = until / outcome.seconds;
}

} // namespace

BENCHMARK_CAPTURE(collisions, discs_10000, gasOf(1e4, 0.45), 500)->Apply(oneProcess);
BENCHMARK_CAPTURE(collisions, discs_1000000, gasOf(1e6, 0.45), 10)->Apply(oneProcess);
BENCHMARK_CAPTURE(collisions, dilute, gasOf(1e4, 0.02), 3000)->Apply(oneProcess);
BENCHMARK_CAPTURE(collisions, dense, gasOf(1e4, 0.75), 50)->Apply(oneProcess);
BENCHMARK_CAPTURE(collisions, sizes_1_to_20, mixtureOf(1e4, 0.45, 20), 200)->Apply(oneProcess);
BENCHMARK_CAPTURE(collisions, heap, heapOf(500, {{"elastic_time", 0.01}}), 60)->Apply(oneProcess);

BENCHMARK_MAIN();
