// The cost of an event on the floor and the trampoline, beside that of one step of the animator's loop.

#include "core/systems/floor/floor_model.h"
#include "core/systems/spring/spring_model.h"
#include "core/systems/trampoline/trampoline_model.h"
#include "tests/support/changes.h"

#include <benchmark/benchmark.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Times the first thousand events or steps of a scenario that has at least so many.
void thousand(benchmark::State& state, const Model& model, Changes changes) {
    const Parameters parameters = changed(model.defaults(), changes);
    double events = 0;
    for ([[maybe_unused]] auto round : state) {
        const auto simulation = model.start(parameters);
        if (simulation->advanceTo(1e9, 1000, nullptr)) {
            state.SkipWithError("the scenario ends too soon");
        }
        events += simulation->eventCount() > 0 ? static_cast<double>(simulation->eventCount()) : 1000;
    }
    state.counters["each"] = {events, benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

} // namespace

BENCHMARK_CAPTURE(thousand, baseline_stepped, trampolineModel(), Changes{{"model", std::string("stepped")}});
BENCHMARK_CAPTURE(thousand, floor, floorModel(), Changes{{"restitution", 0.999}});
BENCHMARK_CAPTURE(thousand, floor_drag, floorModel(), Changes{{"restitution", 1.0}, {"drag", 0.001}});
BENCHMARK_CAPTURE(thousand, table, floorModel(), Changes{{"restitution", 0.8}, {"table_amplitude", 0.3}});
BENCHMARK_CAPTURE(thousand, table_drag, floorModel(),
                  Changes{{"restitution", 0.8}, {"table_amplitude", 0.3}, {"drag", 0.1}});
BENCHMARK_CAPTURE(thousand, trampoline, trampolineModel(), Changes{{"damping", 0.01}, {"height", 50.0}});
BENCHMARK_CAPTURE(thousand, cubic_spring_step, springModel(),
                  Changes{{"cubic_stiffness", 30.0}, {"drive_amplitude", 0.2}});

BENCHMARK_MAIN();
