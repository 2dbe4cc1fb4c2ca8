// Frames of the 3D scene at 1280×720 beside an empty OpenGL window, and what a visit to it costs later.
// It needs a display: xvfb-run -s "-screen 0 2560x1440x24" build/bench/scene_bench

#include "core/math/meshes/membrane.h"
#include "tests/bench/report.h"
#include "tests/bench/window_main.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/document/presets.h"
#include "ui/views/scene3d/view3d.h"
#include "ui/views/side/view2d.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QOpenGLWidget>
#include <benchmark/benchmark.h>

using namespace bouncelab;

namespace {

constexpr QSize sceneSize(1280, 720);

/// Times whole repaints, up to the moment that the display has them.
void repaints(benchmark::State& state, QWidget& widget, const std::function<void()>& change = [] {}) {
    runEvents(700);
    for ([[maybe_unused]] auto round : state) {
        change();
        widget.update();
        QApplication::sendPostedEvents();
        QApplication::sync();
    }
    state.counters["frames"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
}

void baseline_empty_opengl_window(benchmark::State& state) {
    QOpenGLWidget window;
    window.resize(sceneSize);
    window.show();
    repaints(state, window);
}

/// Every frame builds its meshes anew, with the ball at `height`.
void scene(benchmark::State& state, const char* name, double height) {
    Scenario scenario = presetNamed(name);
    scenario.parameters.set("height", height);
    scenario.view = scenario.view.with("arrows", true).with("control_net", true);
    Document document(scenario);
    const Player player(document);
    View3D view(document, player);
    view.resize(sceneSize);
    view.show();
    double yaw = 0;
    repaints(state, view, [&] { view.lookFrom(yaw += 0.01, 0.36); });
}

/// The same for the moment `t` of a preset, from its own camera's height.
void moment(benchmark::State& state, const char* name, double t) {
    Document document(presetNamed(name));
    Player player(document);
    player.setPlaying(false);
    player.seek(t);
    while (player.time() < t) {
        runEvents(100);
    }
    View3D view(document, player);
    view.resize(sceneSize);
    view.show();
    const double pitch = CameraPose::of(document.scenario().view).pitch;
    double yaw = 0;
    repaints(state, view, [&] { view.lookFrom(yaw += 0.01, pitch); });
}

/// The whole application playing in real time, with its charts.
void playing(benchmark::State& state, const char* name, DrawingPath path = DrawingPath::ReadBack) {
    MainWindow window;
    window.show();
    window.document().replace(presetNamed(name));
    while (window.findChild<View3D*>() == nullptr) {
        runEvents(100);
    }
    auto& view = *window.findChild<View3D*>();
    view.setFixedSize(sceneSize);
    view.setDrawingPath(path);
    // Far enough on for the ball to have landed, and for its trail to be whole.
    window.player().seek(0.6 * window.document().scenario().duration());
    runEvents(6000);
    const std::uint64_t before = view.drawnCount();
    const double start = window.player().time();
    for ([[maybe_unused]] auto round : state) {
        runEvents(4000);
    }
    state.counters["frames"] = {static_cast<double>(view.drawnCount() - before), benchmark::Counter::kIsRate};
    state.counters["pace"] = {(window.player().time() - start) /
                                  window.document().scenario().view.number("speed"),
                              benchmark::Counter::kIsRate};
}

enum class Past { Nothing, Scene, EmbeddedWidget };

void bowl_repaint(benchmark::State& state, Past past) {
    MainWindow window;
    window.show();
    if (past == Past::Scene) {
        window.document().replace(presetNamed("trampoline"));
        runEvents(1500);
    } else if (past == Past::EmbeddedWidget) {
        QOpenGLWidget embedded;
        embedded.setParent(window.centralWidget());
        embedded.show();
        runEvents(500);
    }
    window.document().replace(presets().front().scenario);
    window.player().setPlaying(false);
    repaints(state, *window.findChild<View2D*>());
}

void membrane_mesh(benchmark::State& state) {
    const Membrane membrane(1.5, 0.3);
    int step = 0;
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(membrane.mesh(-0.02 * (++step % 100 + 1)));
    }
}

void frames(benchmark::internal::Benchmark* run) {
    run->UseRealTime()->Unit(benchmark::kMillisecond)->Iterations(100);
}

} // namespace

BENCHMARK(baseline_empty_opengl_window)->Apply(frames);
BENCHMARK_CAPTURE(scene, membrane, "trampoline", -0.7)->Apply(frames);
BENCHMARK_CAPTURE(scene, bezier, "bezier-sheet", -2.0)->Apply(frames);
BENCHMARK_CAPTURE(scene, spring, "damped-spring", -0.9)->Apply(frames);
BENCHMARK_CAPTURE(moment, ripples, "ripples", 0.6)->Apply(frames);
BENCHMARK_CAPTURE(moment, pull, "pull-to-the-middle", 0.53)->Apply(frames);
BENCHMARK_CAPTURE(moment, orbit, "orbit-in-a-dip", 15)->Apply(frames);
BENCHMARK_CAPTURE(moment, swing, "two-to-one", 60)->Apply(frames);
BENCHMARK_CAPTURE(playing, trampoline, "trampoline")->Apply(once);
BENCHMARK_CAPTURE(playing, spring, "damped-spring")->Apply(once);
BENCHMARK_CAPTURE(playing, ripples, "ripples")->Apply(once);
BENCHMARK_CAPTURE(playing, pull, "pull-to-the-middle")->Apply(once);
BENCHMARK_CAPTURE(playing, orbit, "orbit-in-a-dip")->Apply(once);
BENCHMARK_CAPTURE(playing, light_ball, "light-ball")->Apply(once);
BENCHMARK_CAPTURE(playing, swing, "two-to-one")->Apply(once);
BENCHMARK_CAPTURE(playing, pull_direct, "pull-to-the-middle", DrawingPath::Direct)->Apply(once);
BENCHMARK_CAPTURE(bowl_repaint, fresh, Past::Nothing)->Apply(frames);
BENCHMARK_CAPTURE(bowl_repaint, after_scene, Past::Scene)->Apply(frames);
BENCHMARK_CAPTURE(bowl_repaint, after_embedded_widget, Past::EmbeddedWidget)->Apply(frames);
BENCHMARK(membrane_mesh)->Unit(benchmark::kMillisecond);

int main(int argc, char** argv) {
    runWindowBenchmarks(argc, argv);
}
