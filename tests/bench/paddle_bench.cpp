// The cost of the paddle ball for each event. Its baseline is in scipy_bench.cpp.

#include "core/systems/paddle/paddle_model.h"
#include "tests/bench/report.h"

#include <benchmark/benchmark.h>

using namespace bouncelab;

namespace {

void paddleEvents(benchmark::State& state, const char* key, const Value& value) {
    const Parameters parameters = paddleModel().defaults().with(key, value);
    std::uint64_t events = 0;
    for ([[maybe_unused]] auto round : state) {
        const auto simulation = paddleModel().start(parameters);
        runTo(*simulation, 1000);
        events += simulation->eventCount();
    }
    reportEvents(state, events);
}

BENCHMARK_CAPTURE(paddleEvents, moving, "tether", "stretch");
BENCHMARK_CAPTURE(paddleEvents, switched, "tether", "switched");
BENCHMARK_CAPTURE(paddleEvents, still, "amplitude", 0.0);
BENCHMARK_CAPTURE(paddleEvents, always_taut, "slack_length", 0.2);

} // namespace

BENCHMARK_MAIN();
