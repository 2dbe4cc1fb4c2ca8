#include "core/base/parallel.h"
#include "tests/bench/chaotic_ensemble.h"
#include "tests/bench/report.h"

#include <benchmark/benchmark.h>

#include <cmath>

namespace {

using namespace bouncelab;

void runEnsemble(benchmark::State& state, const Parameters& parameters, double stride) {
    const ThreadLimit limit(static_cast<std::size_t>(state.range(0)));
    const auto simulation = bowlModel().start(parameters);
    for ([[maybe_unused]] auto iteration : state) {
        runTo(*simulation, simulation->time() + stride);
    }
    reportEvents(state, simulation->eventCount());
}

void kernel(benchmark::State& state, const char* shape) {
    runEnsemble(state, chaoticEnsemble().with("shape", shape).with("depth", 0.7), 30);
}

void longFloats(benchmark::State& state, const char* precision) {
    runEnsemble(state, chaoticEnsemble().with("balls", 16.0).with("precision", precision), 10);
}

/// What the window asks for at 30 frames a second.
void frame(benchmark::State& state, double restitution) {
    const ThreadLimit limit(static_cast<std::size_t>(state.range(1)));
    const auto balls = static_cast<double>(state.range(0));
    const auto simulation = bowlModel().start(bowlModel()
                                                  .defaults()
                                                  .with("balls", balls)
                                                  .with("spacing", 0.1 / balls)
                                                  .with("restitution", restitution));
    std::vector<Point> positions(simulation->bodyCount());
    runTo(*simulation, 10);
    for ([[maybe_unused]] auto iteration : state) {
        runTo(*simulation, simulation->time() + 1.0 / 30);
        simulation->positions(positions);
        benchmark::DoNotOptimize(simulation->meanSpacing());
    }
}

void dropMap(benchmark::State& state) {
    constexpr std::size_t side = 512;
    constexpr std::size_t bounces = 100;
    // All inside the bowl, so that every pixel is work.
    std::vector<Point> drops;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            drops.push_back({-0.8 + 1.6 * static_cast<double>(column) / side,
                             0.45 + 1.5 * static_cast<double>(row) / side});
        }
    }
    std::vector<Exponent> rates(drops.size());
    const auto map = bowlModel().abilities.dropMap(bowlModel().defaults());
    for ([[maybe_unused]] auto iteration : state) {
        map->exponents(drops, bounces, rates);
    }
    reportEvents(state, static_cast<std::uint64_t>(state.iterations()) * drops.size() * bounces);
}

/// A billion bounces. A ball that once left the bowl would fall for ever, so checks now and then find it.
void soak(benchmark::State& state) {
    const auto simulation = bowlModel().start(chaoticEnsemble());
    std::vector<double> energies(ensembleSize);
    for (std::size_t ball = 0; ball < ensembleSize; ++ball) {
        energies[ball] = simulation->sample(ball).energy.total();
    }
    double lost = 0;
    double energyError = 0;
    for ([[maybe_unused]] auto iteration : state) {
        while (simulation->eventCount() < 1'000'000'000 && lost == 0) {
            runTo(*simulation, simulation->time() + 100);
            for (std::size_t ball = 0; ball < ensembleSize; ++ball) {
                const Sample sample = simulation->sample(ball);
                const double fromCentre = std::hypot(sample.state[0], std::min(sample.state[1] - 1, 0.0));
                const double error = std::abs(sample.energy.total() / energies[ball] - 1);
                lost += fromCentre <= 1 + 1e-12 && std::isfinite(error) ? 0 : 1;
                energyError = std::max(energyError, error);
            }
        }
    }
    state.counters["events"] = static_cast<double>(simulation->eventCount());
    state.counters["lost"] = lost;
    state.counters["energy_error"] = energyError;
    if (lost > 0) {
        state.SkipWithError("a ball left the bowl or turned NaN");
    }
}

BENCHMARK_CAPTURE(kernel, circle, "circle")->ArgName("threads")->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(kernel, circle, "circle")
    ->ArgName("threads")
    ->Arg(2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(kernel, ellipse, "ellipse")->ArgName("threads")->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(kernel, parabola, "parabola")->ArgName("threads")->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(kernel, wedge, "wedge")->ArgName("threads")->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(longFloats, 32, "32")->ArgName("threads")->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(longFloats, 100, "100")->ArgName("threads")->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(frame, sliding, 0)
    ->ArgNames({"balls", "threads"})
    ->Args({10'000, 2})
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(frame, bouncing, 1)
    ->ArgNames({"balls", "threads"})
    ->Args({2, 1})
    ->Args({1'000'000, 1})
    ->Args({1'000'000, 2})
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(dropMap)->Unit(benchmark::kMillisecond);
BENCHMARK(soak)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);

} // namespace

BENCHMARK_MAIN();
