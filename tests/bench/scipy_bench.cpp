// Whole reference cases beside SciPy's solve_ivp. Each side's error is its worst event time, in seconds.

#include "core/base/files.h"
#include "core/format/scenario_file.h"

#include <QProcess>
#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <cmath>

using namespace bouncelab;

namespace {

using Json = nlohmann::json;

/// Null if it could not be run.
Json sciPyResult(const std::string& path) {
    QProcess python;
    python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    python.start(
        qEnvironmentVariable("BOUNCELAB_PYTHON", QStringLiteral("python3")),
        {QStringLiteral(BOUNCELAB_SOURCE_DIR "/tests/bench/solve_ivp.py"), QString::fromStdString(path)});
    return python.waitForFinished(-1) && python.exitCode() == 0
               ? Json::parse(python.readAllStandardOutput().toStdString())
               : Json();
}

double worstError(const std::vector<double>& times, const Json& events) {
    double worst = times.size() == events.size() ? 0 : INFINITY;
    for (std::size_t i = 0; i < std::min(times.size(), events.size()); ++i) {
        worst = std::max(worst, std::abs(times[i] - events[i]["t"].get<double>()));
    }
    return worst;
}

void referenceCase(benchmark::State& state, const std::string& name) {
    const std::string path = BOUNCELAB_SOURCE_DIR "/tests/data/reference/" + name + ".json";
    const Json reference = Json::parse(readFile(path, 1U << 20U));
    const Scenario scenario = parseScenario(reference["scenario"].dump(), name);
    const Json sciPy = sciPyResult(path);
    if (sciPy.is_null()) {
        state.SkipWithError("SciPy did not run; set BOUNCELAB_PYTHON to a Python that has it");
        return;
    }
    std::vector<Event> events;
    const auto start = std::chrono::steady_clock::now();
    for ([[maybe_unused]] auto round : state) {
        events.clear();
        runTo(*scenario.model->start(scenario.parameters), scenario.duration(), &events);
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    std::vector<double> times(events.size());
    std::ranges::transform(events, times.begin(), [](const Event& event) { return event.after.t; });

    const double seconds = sciPy["seconds"];
    state.counters["error"] = worstError(times, reference["events"]);
    state.counters["scipy_error"] = worstError(sciPy["times"], reference["events"]);
    state.counters["scipy_ms"] = 1000 * seconds;
    state.counters["times_as_fast"] = seconds * static_cast<double>(state.iterations()) / spent.count();
    state.SetLabel(sciPy["settings"].get<std::string>());
}

} // namespace

int main(int argc, char** argv) {
    for (const char* name : {"floor-tennis-ball", "floor-air-drag", "floor-vibrating-table",
                             "trampoline-force", "paddle-still", "paddle-moving"}) {
        benchmark::RegisterBenchmark(name, referenceCase, name)
            ->Iterations(10000)
            ->Unit(benchmark::kMicrosecond);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
