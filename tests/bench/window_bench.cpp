// The real window at 1280×720, playing. The baseline is the same window with one ball and no charts.

#include "core/format/scenario_file.h"
#include "core/systems/arena/arena_model.h"
#include "tests/bench/memory.h"
#include "tests/bench/report.h"
#include "tests/bench/window_main.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <benchmark/benchmark.h>

#include <cmath>
#include <ctime>
#include <numbers>

using namespace bouncelab;

namespace {

enum class Charts { None, Usual, All };

/// The butterfly effect, in a window of its own.
class Lab {
public:
    Lab(double balls, Charts charts, double speed = 1) {
        window_.resize(1280, 720);
        window_.show();
        Scenario scenario = window_.document().scenario();
        scenario.parameters.set("balls", balls);
        scenario.parameters.set("spacing", 0.01 / balls);
        scenario.view.set("speed", speed);
        for (const ParameterSpec& spec : scenario.view.table()) {
            if (spec.key.starts_with("chart_") && charts != Charts::Usual) {
                scenario.view.set(spec.key, charts == Charts::All);
            }
        }
        window_.document().replace(scenario);
    }

    void open(const Scenario& scenario) { window_.document().replace(scenario); }
    [[nodiscard]] Player& player() { return window_.player(); }

    void waitFor(double t) {
        while (player().time() < t) {
            runEvents(10);
        }
    }

    /// Watches the window for a few seconds. The names of the figures begin with `prefix`.
    void watch(benchmark::State& state, const std::string& prefix = {}) {
        const QObject watching;
        double frames = 0;
        QObject::connect(&player(), &Player::updated, &watching, [&, last = player().time()]() mutable {
            frames += std::exchange(last, player().time()) != player().time() ? 1 : 0;
        });

        // How long an input event could wait: the longest gap between the ticks of a fast timer.
        double longestWait = 0;
        QTimer heartbeat;
        QElapsedTimer sinceBeat;
        QObject::connect(&heartbeat, &QTimer::timeout, [&] {
            longestWait = std::max(longestWait, static_cast<double>(sinceBeat.restart()));
        });
        sinceBeat.start();
        if (player().isPlaying()) {
            heartbeat.start(4);
        }

        const double start = player().time();
        const std::clock_t cpuStart = std::clock();
        const double busyStart = TimedApplication::busySeconds;
        QElapsedTimer wall;
        wall.start();
        runEvents(5000);
        const double seconds = static_cast<double>(wall.elapsed()) / 1000;
        state.counters[prefix + "fps"] = frames / seconds;
        state.counters[prefix + "frame_ms"] =
            frames > 0 ? 1000 * (TimedApplication::busySeconds - busyStart) / frames : 0;
        state.counters[prefix + "speed"] = (player().time() - start) / seconds;
        state.counters[prefix + "cores"] =
            static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC / seconds;
        state.counters[prefix + "wait_ms"] = longestWait;
        state.counters[prefix + "MB"] = megabytesOf(QApplication::applicationPid(), "VmRSS");
    }

private:
    MainWindow window_;
};

void play(benchmark::State& state, double balls, Charts charts, bool playing) {
    Lab lab(balls, charts);
    lab.player().seek(20); // the balls are all over the bowl, and the charts well filled
    lab.waitFor(20);
    lab.player().setPlaying(playing);
    runEvents(1000);
    for ([[maybe_unused]] auto round : state) {
        lab.watch(state);
    }
    state.counters["peak_MB"] = megabytesOf(QApplication::applicationPid(), "VmHWM");
}

/// Balls pour for ten seconds through the Galton board, with its pegs `finer` times as close.
void pour(benchmark::State& state, double balls, double finer, bool allCounts) {
    Scenario board = presetNamed("galton-board");
    board.parameters.set("balls", balls);
    board.parameters.set("interval", 10 / balls);
    for (const char* size : {"ball_radius", "pieces.0.radius", "pieces.0.pitch_x", "pieces.0.pitch_y"}) {
        board.parameters.set(size, board.parameters.number(size) / finer);
    }
    for (const char* count : {"pieces.0.rows", "pieces.0.columns"}) {
        board.parameters.set(count, board.parameters.number(count) * finer);
    }
    board.view.set("chart_inside", allCounts);
    board.view.set("chart_density", allCounts);
    Lab lab(1, Charts::None);
    lab.open(board);
    lab.player().setPlaying(true);
    lab.waitFor(3);
    for ([[maybe_unused]] auto round : state) {
        lab.watch(state);
    }
}

/// Discs that collide, at a packing of 0.45 in a plane that repeats, each a few times a second.
void gas(benchmark::State& state, double balls, const char* colouring, bool charted) {
    Scenario scenario = newScenario(arenaModel());
    const double side = std::sqrt(balls * std::numbers::pi / 0.45);
    for (const auto& [key, value] : {std::pair{"balls", balls},
                                     {"ball_radius", 1.0},
                                     {"gravity", 0.0},
                                     {"random_speed", 4.0},
                                     {"wrap_x", side},
                                     {"wrap_y", side},
                                     {"spread_x", side},
                                     {"spread_y", side},
                                     {"x", side / 2},
                                     {"y", side / 2}}) {
        scenario.parameters.set(key, value);
    }
    scenario.parameters.set("pieces", Records());
    scenario.parameters.set("start", std::string("random"));
    scenario.parameters.set("collisions", true);
    scenario.view.set("ball_colour", std::string(colouring));
    scenario.view.set("chart_height", false);
    scenario.view.set("chart_divergence", false);
    scenario.view.set("chart_speeds", charted);
    scenario.view.set("chart_pressure", charted);
    Lab lab(1, Charts::None);
    lab.open(scenario);
    lab.player().setPlaying(true);
    lab.waitFor(balls < 1e5 ? 2 : 0.1);
    for ([[maybe_unused]] auto round : state) {
        lab.watch(state);
    }
}

/// The shaken grains, but 500 of them at a restitution of 0.5, which settle on a floor that stands still.
void heap(benchmark::State& state, double elasticTime) {
    Scenario grains = presetNamed("shaken-grains");
    grains.parameters.set("balls", 500.0);
    grains.parameters.set("restitution", 0.5);
    grains.parameters.set("pieces.0.shake_y", 0.0);
    grains.parameters.set("elastic_time", elasticTime);
    grains.view.set("speed", 1.0);
    Lab lab(1, Charts::None);
    lab.open(grains);
    lab.player().setPlaying(true);
    runEvents(4000);
    for ([[maybe_unused]] auto round : state) {
        lab.watch(state);
    }
}

/// The same figures early in a run at top speed, after a minute on the clock, and after a simulated day.
void day(benchmark::State& state) {
    Lab lab(256, Charts::All, 1000);
    QElapsedTimer wall;
    wall.start();
    for ([[maybe_unused]] auto round : state) {
        runEvents(5000);
        lab.watch(state, "a_early_");
        runEvents(std::max(0, 55000 - static_cast<int>(wall.elapsed())));
        lab.watch(state, "b_minute_");
        lab.waitFor(24 * 3600);
        lab.watch(state, "c_day_");
    }
}

} // namespace

BENCHMARK_CAPTURE(play, baseline_1_ball, 1, Charts::None, true)->Apply(once);
BENCHMARK_CAPTURE(play, 256_balls, 256, Charts::Usual, true)->Apply(once);
BENCHMARK_CAPTURE(play, 256_balls_all_charts, 256, Charts::All, true)->Apply(once);
BENCHMARK_CAPTURE(play, 256_balls_paused, 256, Charts::All, false)->Apply(once);
BENCHMARK_CAPTURE(play, 100000_balls, 1e5, Charts::Usual, true)->Apply(once);
BENCHMARK_CAPTURE(play, 1000000_balls, 1e6, Charts::Usual, true)->Apply(once);
BENCHMARK_CAPTURE(pour, 100000_balls, 1e5, 1, false)->Apply(once);
BENCHMARK_CAPTURE(pour, 100000_balls_three_charts, 1e5, 1, true)->Apply(once);
BENCHMARK_CAPTURE(pour, 16464_pegs, 1000, 7, false)->Apply(once);
BENCHMARK_CAPTURE(pour, 16464_pegs_three_charts, 1000, 7, true)->Apply(once);
BENCHMARK_CAPTURE(gas, 10000_discs, 1e4, "plain", false)->Apply(once);
BENCHMARK_CAPTURE(gas, 10000_discs_by_speed, 1e4, "speed", false)->Apply(once);
BENCHMARK_CAPTURE(gas, 10000_discs_by_speed_two_charts, 1e4, "speed", true)->Apply(once);
BENCHMARK_CAPTURE(gas, 1000000_discs, 1e6, "plain", false)->Apply(once);
BENCHMARK_CAPTURE(heap, elastic_for_10_ms, 0.01)->Apply(once);
BENCHMARK_CAPTURE(heap, elastic_for_10_us, 1e-5)->Apply(once);
BENCHMARK(day)->Apply(once);

int main(int argc, char** argv) {
    runWindowBenchmarks(argc, argv);
}
