#include "core/base/parallel.h"
#include "tests/bench/report.h"
#include "tests/bench/unit_bounces.h"
#include "tests/support/drawings.h"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

namespace {

using namespace bouncelab;
using namespace bouncelab::testing;

void unitBounce(benchmark::State& state) {
    UnitBounces balls;
    for ([[maybe_unused]] auto iteration : state) {
        balls.bounce();
    }
    reportEvents(state, static_cast<std::uint64_t>(state.iterations()) * UnitBounces::count);
}

void timeBounces(benchmark::State& state, const Parameters& parameters, double stride) {
    const ThreadLimit limit(1);
    std::uint64_t events = 0;
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        const auto simulation = arenaModel().start(parameters);
        state.ResumeTiming();
        runTo(*simulation, stride);
        events += simulation->eventCount();
    }
    reportEvents(state, events);
}

Parameters billiard(const Pieces& pieces) {
    return arenaOf(pieces, {0.1, 0.15}, {0.8, 0.6},
                   {{"gravity", 0.0}, {"balls", 4096.0}, {"start", "fan"}, {"spacing", 1e-3}});
}

void sinaiBilliard(benchmark::State& state, std::int64_t without) {
    hwy::DisableTargets(without);
    timeBounces(state, billiard(sinai()), 500);
    hwy::DisableTargets(0);
}

void stadiumBilliard(benchmark::State& state) {
    timeBounces(state, billiard(stadium()), 100);
}

void drawnBowl(benchmark::State& state) {
    const Pieces bowl{curve({-1, 1.5}, {-0.9, -0.6}, {0.3, -0.2}, {1, 1.5}), segment({1, 1.5}, {-1, 1.5})};
    timeBounces(state, arenaOf(bowl, {0.3, 1.1}, {0.4, 0}, {{"balls", 1024.0}, {"spacing", 1e-4}}), 20);
}

/// A square field of pegs between two walls, over twenty bins. Balls rain on the whole of its top.
Parameters galtonBoard(std::size_t side, double balls, double interval) {
    const Point pitch{0.1, 0.0866};
    const double width = static_cast<double>(side) * pitch.x;
    const double bottom = -static_cast<double>(side) * pitch.y;
    Pieces board{pegs({0, 0}, side, side, 0.02, pitch), segment({-0.1, 1}, {-0.1, bottom - 0.3}),
                 segment({width + 0.05, 1}, {width + 0.05, bottom - 0.3})};
    for (int bin = 0; bin < 20; ++bin) {
        const auto edge = [&](int index) { return -0.1 + (width + 0.15) * index / 20; };
        board.push_back(asExit(segment({edge(bin), bottom - 0.3}, {edge(bin + 1), bottom - 0.3})));
        board.push_back(segment({edge(bin), bottom - 0.3}, {edge(bin), bottom - 0.1}));
    }
    return arenaOf(board, {width / 2, 0.1}, {},
                   {{"restitution", 0.6},
                    {"ball_radius", 0.01},
                    {"start", "random"},
                    {"spread_x", width - 0.1},
                    {"balls", balls},
                    {"interval", interval}});
}

void galton(benchmark::State& state, std::int64_t without) {
    hwy::DisableTargets(without);
    // Long enough for the balls to go through, however many rows there are.
    timeBounces(state, galtonBoard(static_cast<std::size_t>(state.range(0)), 1024, 0), 1e4);
    hwy::DisableTargets(0);
}

/// What the window asks for at 30 frames a second, with all the balls among the pegs at once.
void pouringFrame(benchmark::State& state) {
    const auto simulation = arenaModel().start(galtonBoard(316, 100'000, 1e-5));
    std::vector<Point> positions(simulation->bodyCount());
    runTo(*simulation, 2);
    for ([[maybe_unused]] auto iteration : state) {
        runTo(*simulation, simulation->time() + 1.0 / 30);
        simulation->positions(positions);
    }
    state.counters["inside"] = static_cast<double>(simulation->census()->inside);
}

BENCHMARK(unitBounce);
BENCHMARK_CAPTURE(sinaiBilliard, widest, 0);
BENCHMARK_CAPTURE(sinaiBilliard, avx2, HWY_AVX3 | HWY_AVX3_DL);
BENCHMARK(stadiumBilliard);
BENCHMARK(drawnBowl);
BENCHMARK_CAPTURE(galton, widest, 0)->Arg(32)->Arg(316);
BENCHMARK_CAPTURE(galton, avx2, HWY_AVX3 | HWY_AVX3_DL)->Arg(32)->Arg(316);
BENCHMARK(pouringFrame)->Iterations(150)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
