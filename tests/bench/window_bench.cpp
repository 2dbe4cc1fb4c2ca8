// The real window at 1280×720, playing. The baseline is the same window with one ball and no charts.

#include "tests/bench/window_main.h"
#include "ui/document/document.h"
#include "ui/playback/player.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <benchmark/benchmark.h>

#include <ctime>

using namespace bouncelab;

namespace {

enum class Charts { None, Usual, All };

void spin(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void play(benchmark::State& state, double balls, Charts charts, bool playing) {
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    Scenario scenario = window.document().scenario();
    scenario.parameters.set("balls", balls);
    scenario.parameters.set("spacing", 0.01 / balls);
    for (const ParameterSpec& spec : scenario.view.table()) {
        if (spec.key.starts_with("chart_") && charts != Charts::Usual) {
            scenario.view.set(spec.key, charts == Charts::All);
        }
    }
    window.document().replace(scenario);
    Player& player = window.player();
    player.seek(20); // the balls are all over the bowl, and the charts well filled
    while (player.time() < 20) {
        spin(50);
    }
    player.setPlaying(playing);
    spin(1000);

    double frames = 0;
    QObject::connect(&player, &Player::updated, &window, [&] { ++frames; });
    // How long an input event could wait: the longest gap between the ticks of a fast timer.
    QTimer heartbeat;
    QElapsedTimer sinceBeat;
    qint64 longestWait = 0;
    QObject::connect(&heartbeat, &QTimer::timeout,
                     [&] { longestWait = std::max(longestWait, sinceBeat.restart()); });
    sinceBeat.start();
    if (playing) {
        heartbeat.start(4);
    }
    const double start = player.time();
    const std::clock_t cpuStart = std::clock();
    for ([[maybe_unused]] auto round : state) {
        spin(4000);
    }
    state.counters["frames"] = {frames, benchmark::Counter::kIsRate};
    state.counters["simulated_s"] = {player.time() - start, benchmark::Counter::kIsRate};
    state.counters["cores"] = {static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC,
                               benchmark::Counter::kIsRate};
    state.counters["longest_wait_ms"] = static_cast<double>(longestWait);
    player.disconnect();
}

void once(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

} // namespace

BENCHMARK_CAPTURE(play, baseline_1_ball, 1, Charts::None, true)->Apply(once);
BENCHMARK_CAPTURE(play, 256_balls, 256, Charts::Usual, true)->Apply(once);
BENCHMARK_CAPTURE(play, 256_balls_all_charts, 256, Charts::All, true)->Apply(once);
BENCHMARK_CAPTURE(play, 256_balls_paused, 256, Charts::All, false)->Apply(once);
BENCHMARK_CAPTURE(play, 100000_balls, 1e5, Charts::Usual, true)->Apply(once);
BENCHMARK_CAPTURE(play, 1000000_balls, 1e6, Charts::Usual, true)->Apply(once);

int main(int argc, char** argv) {
    runWindowBenchmarks(argc, argv);
}
