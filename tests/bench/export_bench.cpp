// What a figure costs as its run grows, and how long an export keeps the window from answering.

#include "core/run/run.h"
#include "tests/bench/window_main.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/export/picture_files.h"
#include "ui/views/charts/chart_view.h"
#include "ui/views/charts/run_charts.h"
#include "ui/views/scene_area.h"
#include "ui/widgets/slow_work.h"
#include "ui/window/main_window.h"

#include <algorithm>

namespace {

using namespace bouncelab;

/// "Resonance", run for as many seconds as the benchmark's argument says. 30 is the baseline.
struct Resonance {
    explicit Resonance(const benchmark::State& state) : scenario(presetNamed("resonance")) {
        scenario.about.set("duration", static_cast<double>(state.range(0)));
        Run run(scenario, {.divergence = false});
        while (!run.advanceTo(scenario.duration(), Deadline::max())) {
        }
        recording = run.takeRecording();
    }

    [[nodiscard]] Figure figure(const char* chart, theme::Style style = theme::Style::Light) const {
        const ChartSpec spec = runChart(chart, {scenario, recording});
        return {.charts = {{spec, naturalView(spec)}}, .style = style};
    }

    Scenario scenario;
    Recording recording;
};

void drawing(benchmark::State& state, const char* chart, theme::Style style) {
    const Resonance run(state);
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(figureImage(run.figure(chart, style), {}));
    }
}

void wholePng(benchmark::State& state, const char* chart) {
    const Resonance run(state);
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(figureFile(run.figure(chart), {}, PictureFormat::Png, run.scenario));
    }
}

void onScreen(benchmark::State& state, const char* chart) {
    const Resonance run(state);
    ChartView view([&] { return runChart(chart, {run.scenario, run.recording}); });
    view.resize(640, 400);
    view.show();
    runEvents(100);
    for ([[maybe_unused]] auto iteration : state) {
        view.refresh();
        benchmark::DoNotOptimize(view.grab());
    }
}

constexpr PictureSize largest{{10000, 10000}, 1200};

/// The time of the whole export is the baseline of the window's longest silence.
void measureSilence(benchmark::State& state, const std::function<void()>& work) {
    QElapsedTimer silence;
    qint64 longest = 0;
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout, [&] { longest = std::max(longest, silence.restart()); });
    pulse.start(1);
    for ([[maybe_unused]] auto iteration : state) {
        silence.start();
        const SlowWork slow(nullptr, {});
        work();
        longest = std::max(longest, silence.elapsed());
    }
    state.counters["silence_ms"] = static_cast<double>(longest);
}

void largestChart(benchmark::State& state) {
    const Resonance run(state);
    measureSilence(state,
                   [&] { figureFile(run.figure("energy"), largest, PictureFormat::Png, run.scenario); });
}

void largestScene(benchmark::State& state, const char* preset) {
    MainWindow window;
    const Scenario scenario = presetNamed(preset);
    window.document().replace(scenario);
    window.show();
    runEvents(1000);
    window.player().setPlaying(false);
    runEvents(500);
    auto* scene = window.findChild<SceneArea*>();
    measureSilence(state, [&] {
        pngFile(scene->picture(largest.pixels, largest.density(), theme::Style::Dark), largest.dpi, scenario);
    });
}

void onceInMilliseconds(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->Unit(benchmark::kMillisecond);
}

void shortAndLong(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(30)->Arg(3000)->Iterations(10)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(drawing, height, "height", theme::Style::Light)->Apply(shortAndLong);
BENCHMARK_CAPTURE(drawing, energy, "energy", theme::Style::Light)->Apply(shortAndLong);
BENCHMARK_CAPTURE(drawing, dashedEnergy, "energy", theme::Style::Print)->Apply(shortAndLong);
BENCHMARK_CAPTURE(drawing, phase, "phase", theme::Style::Light)->Apply(shortAndLong);
BENCHMARK_CAPTURE(wholePng, height, "height")->Apply(shortAndLong);
BENCHMARK_CAPTURE(wholePng, phase, "phase")->Apply(shortAndLong);
BENCHMARK_CAPTURE(onScreen, height, "height")->Apply(shortAndLong);
BENCHMARK_CAPTURE(onScreen, energy, "energy")->Apply(shortAndLong);
BENCHMARK(largestChart)->Arg(3000)->Apply(onceInMilliseconds);
BENCHMARK_CAPTURE(largestScene, sideView, "butterfly-effect")->Apply(onceInMilliseconds);
BENCHMARK_CAPTURE(largestScene, manyBalls, "100000-balls")->Apply(onceInMilliseconds);
BENCHMARK_CAPTURE(largestScene, solid, "trampoline")->Apply(onceInMilliseconds);

} // namespace

int main(int argc, char** argv) {
    runWindowBenchmarks(argc, argv);
    return 0;
}
