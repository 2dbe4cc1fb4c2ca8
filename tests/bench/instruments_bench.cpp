#include "core/base/parallel.h"
#include "core/format/scenario_file.h"
#include "core/instruments/catalogue.h"
#include "core/instruments/common/analysis.h"
#include "core/systems/catalogue.h"
#include "tests/support/drawings.h"
#include "tests/support/runge_kutta.h"
#include "ui/tools/instruments/instrument_views.h"
#include "ui/views/charts/chart_view.h"

#include <QApplication>
#include <QPainter>
#include <benchmark/benchmark.h>
#undef emit // oneTBB has a function of that name

#include <cmath>
#include <numbers>
#include <thread>

using namespace bouncelab;

namespace {

constexpr QSize viewSize(1000, 700);

const Analysis& millionPoints() {
    static const std::unique_ptr<Analysis> section = [] {
        Scenario scenario = newScenario(modelNamed("bowl"));
        scenario.parameters.set("height", 0.65);
        scenario.analysis.set("poincare_orbits", 200.0);
        scenario.analysis.set("poincare_points", 5000.0);
        auto analysis = instrumentNamed("poincare")->make(scenario, nullptr);
        analysis->compute({});
        return analysis;
    }();
    return *section;
}

/// One step of a zoom in the real widget, with axes and painting, from the whole section to a fortieth of it.
void zoomStep(benchmark::State& state) {
    ChartSpec spec = instrumentChart(millionPoints());
    const Box whole = naturalView(spec);
    ChartView view([&] { return spec; });
    view.resize(viewSize);
    view.show();
    QApplication::processEvents();
    int step = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const double share = std::pow(0.8, step++ % 17);
        view.zoomTo(
            {{whole.x.low * share, whole.x.high * share}, {whole.y.low * share, whole.y.high * share}});
        QApplication::processEvents();
        QApplication::processEvents();
    }
}

/// The baseline: the same points through QPainter, with no axes.
void paintedPoints(benchmark::State& state) {
    QPolygonF points;
    millionPoints().writeRows([&](std::initializer_list<double> row) {
        points << QPointF(500 + 400 * row.begin()[1], 350 - 95 * row.begin()[2]);
    });
    QImage image(viewSize, QImage::Format_ARGB32_Premultiplied);
    for ([[maybe_unused]] auto iteration : state) {
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setPen(QPen(Qt::blue, 1.5));
        painter.drawPoints(points);
    }
}

/// The whole instrument on one core: 512×512 drops of 100 bounces, all inside the bowl.
void chaosMap(benchmark::State& state) {
    const ThreadLimit oneCore(1);
    Scenario scenario = newScenario(modelNamed("bowl"));
    scenario.view.set("map_zoom", std::vector{-0.8, 0.8, 0.45, 1.95});
    for ([[maybe_unused]] auto iteration : state) {
        instrumentNamed("map")->make(scenario, nullptr)->compute({});
    }
}

/// The baseline: as many bounces of a chaotic ensemble in the plain kernel.
void plainBounces(benchmark::State& state) {
    const ThreadLimit oneCore(1);
    const Model& bowl = modelNamed("bowl");
    const Parameters row =
        bowl.defaults().with("x", 0.0).with("height", 1.2).with("balls", 4096.0).with("spacing", 1.6 / 4096);
    for ([[maybe_unused]] auto iteration : state) {
        const auto simulation = bowl.start(row);
        while (simulation->eventCount() < std::uint64_t{512} * 512 * 100) {
            runTo(*simulation, simulation->time() + 30);
        }
    }
}

/// Until every pixel of a 512×512 map of the circle has a colour, on all cores.
void firstPicture(benchmark::State& state) {
    constexpr double coarsestShare = 1.0 / 256;
    const Scenario scenario = newScenario(modelNamed("bowl"));
    for ([[maybe_unused]] auto iteration : state) {
        const auto map = instrumentNamed("map")->make(scenario, nullptr);
        const std::jthread work([&](const std::stop_token& stop) { map->compute(stop); });
        while (map->progress() < coarsestShare) {
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
        ChartView view([&] { return instrumentChart(*map); });
        view.resize(viewSize);
        benchmark::DoNotOptimize(view.grab());
    }
}

constexpr int basinSide = 100;

void basins(benchmark::State& state) {
    const ThreadLimit oneCore(1);
    Scenario scenario =
        loadScenario(BOUNCELAB_SOURCE_DIR "/resources/presets/59-basins-of-the-double-well.bounce");
    scenario.analysis.set("outcomes_size", double{basinSide});
    for ([[maybe_unused]] auto iteration : state) {
        instrumentNamed("outcomes")->make(scenario, nullptr)->compute({});
    }
}

/// The baseline: the same starts through 40 cycles of 100 Runge–Kutta steps.
void steppedBasins(benchmark::State& state) {
    const testing::PlainSpring well{-1, 1, 0.25, 0.22, 1};
    for ([[maybe_unused]] auto iteration : state) {
        for (int row = 0; row < basinSide; ++row) {
            for (int column = 0; column < basinSide; ++column) {
                const Point start{4.8 * column / basinSide - 2.4, 4.0 * row / basinSide - 2};
                benchmark::DoNotOptimize(well.after(start, 0, 80 * std::numbers::pi, 4000));
            }
        }
    }
}

/// An instrument on one core, whose runs share vectors or, as the baseline, are taken singly.
void sharedRuns(benchmark::State& state, const char* instrument, const char* preset, const char* colour) {
    const ThreadLimit oneCore(1);
    Scenario scenario =
        loadScenario(fmt::format(BOUNCELAB_SOURCE_DIR "/resources/presets/{}.bounce", preset));
    scenario.analysis =
        testing::changed(scenario.analysis, {{"outcomes_size", 64.0}, {"outcomes_colour", colour}});
    Model singly = *scenario.model;
    singly.abilities.sharesVectors = {};
    singly.abilities.stepTogether = nullptr;
    singly.abilities.deviateTogether = nullptr;
    scenario.model = state.range(0) != 0 ? scenario.model : &singly;
    for ([[maybe_unused]] auto iteration : state) {
        instrumentNamed(instrument)->make(scenario, nullptr)->compute({});
    }
}

/// 256×256 starts of 100 bounces in Sinai's billiard. In the baseline, an arc out of reach bars the vectors.
void billiardMap(benchmark::State& state) {
    const ThreadLimit oneCore(1);
    const testing::Pieces bar{testing::arc({-1, -1}, 0.1, 0, 1)};
    Scenario scenario = newScenario(arenaModel());
    scenario.parameters =
        testing::arenaOf(testing::plus(testing::sinai(), state.range(0) != 0 ? testing::Pieces() : bar),
                         {0.125, 0.125}, {0.6, 0.8}, {{"gravity", 0.0}});
    scenario.analysis.set("map_size", 256.0);
    scenario.view.set("map_zoom", std::vector{0.0, 1.0, 0.0, 1.0});
    for ([[maybe_unused]] auto iteration : state) {
        instrumentNamed("map")->make(scenario, nullptr)->compute({});
    }
}

void withAndWithoutVectors(benchmark::internal::Benchmark* run) {
    run->ArgName("vectors")->Arg(1)->Arg(0)->Iterations(3)->Unit(benchmark::kMillisecond);
}

BENCHMARK(billiardMap)->Apply(withAndWithoutVectors);
BENCHMARK_CAPTURE(sharedRuns, bowlExponents, "outcomes", "15-chaotic-circle", "lyapunov")
    ->Apply(withAndWithoutVectors);
BENCHMARK_CAPTURE(sharedRuns, bowlAttractors, "outcomes", "18-bounce-then-slide", "attractor")
    ->Apply(withAndWithoutVectors);
BENCHMARK_CAPTURE(sharedRuns, billiardExponents, "outcomes", "92-sinai-billiard", "lyapunov")
    ->Apply(withAndWithoutVectors);
BENCHMARK_CAPTURE(sharedRuns, wellAttractors, "outcomes", "59-basins-of-the-double-well", "attractor")
    ->Apply(withAndWithoutVectors);
BENCHMARK_CAPTURE(sharedRuns, bowlSweep, "bifurcation", "15-chaotic-circle", "")
    ->Apply(withAndWithoutVectors);
BENCHMARK_CAPTURE(sharedRuns, billiardSweep, "bifurcation", "92-sinai-billiard", "")
    ->Apply(withAndWithoutVectors);

BENCHMARK(firstPicture)->Iterations(5)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(basins)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(steppedBasins)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(zoomStep)->Iterations(68)->Unit(benchmark::kMillisecond);
BENCHMARK(paintedPoints)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(chaosMap)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(plainBounces)->Iterations(3)->Unit(benchmark::kMillisecond);

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
