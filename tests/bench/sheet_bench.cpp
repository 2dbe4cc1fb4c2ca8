// The sheet's step beside plain loops and beside its own memory traffic, whole runs, and each grid's errors.

#include "core/base/parallel.h"
#include "core/systems/sheet/cloth.h"
#include "core/systems/sheet/grid_advice.h"
#include "core/systems/sheet/resolution.h"
#include "core/systems/sheet/sheet_model.h"
#include "core/systems/sheet/sheet_parameters.h"
#include "tests/bench/report.h"
#include "tests/core/systems/sheet/radial_sheet.h"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <cstring>
#include <random>

using namespace bouncelab;
using namespace bouncelab::sheet;

namespace {

Setup usualSetup() {
    return setupOf(sheetModel().defaults());
}

std::size_t cellsIn(const benchmark::State& state) {
    return static_cast<std::size_t>(state.range(0));
}

/// Counts the nodes that move, whatever else a loop visits.
void countUpdates(benchmark::State& state) {
    double nodes = 0;
    for (const Grid::Span span : Grid(usualSetup(), cellsIn(state)).moving) {
        nodes += static_cast<double>(span.end - span.first);
    }
    state.counters["updates"] = {nodes, benchmark::Counter::kIsIterationInvariantRate};
}

double plainUpdate(const std::vector<double>& now, const std::vector<double>& last, std::size_t at,
                   std::size_t stride) {
    return 2 * now[at] - last[at] +
           0.47 * (now[at - 1] + now[at + 1] + now[at - stride] + now[at + stride] - 4 * now[at]);
}

/// The loop that anyone would write first: over the square, and only where the sheet is.
void baseline_plain_loop(benchmark::State& state) {
    const Grid grid(usualSetup(), cellsIn(state));
    std::vector<char> inside(grid.nodeCount());
    for (std::size_t row = 0; row < grid.cells; ++row) {
        for (std::size_t column = grid.moving[row].first; column < grid.moving[row].end; ++column) {
            inside[row * grid.stride + column] = 1;
        }
    }
    std::vector<double> now(grid.nodeCount());
    std::vector<double> last = now;
    for ([[maybe_unused]] auto round : state) {
        for (std::size_t row = 1; row < grid.cells; ++row) {
            for (std::size_t at = row * grid.stride + 1; at < row * grid.stride + grid.cells; ++at) {
                if (inside[at] != 0) {
                    last[at] = plainUpdate(now, last, at, grid.stride);
                }
            }
        }
        now.swap(last);
        benchmark::DoNotOptimize(now.data());
    }
    countUpdates(state);
}

/// The same over each row's own span, which the compiler vectorises for the oldest processors.
void baseline_compiler_vectorised(benchmark::State& state) {
    const Grid grid(usualSetup(), cellsIn(state));
    std::vector<double> now(grid.nodeCount());
    std::vector<double> last = now;
    for ([[maybe_unused]] auto round : state) {
        for (std::size_t row = 1; row < grid.cells; ++row) {
            const std::size_t end = row * grid.stride + grid.moving[row].end;
            for (std::size_t at = row * grid.stride + grid.moving[row].first; at < end; ++at) {
                last[at] = plainUpdate(now, last, at, grid.stride);
            }
        }
        now.swap(last);
        benchmark::DoNotOptimize(now.data());
    }
    countUpdates(state);
}

/// Only copies each row from one grid to the other. A step reads twice as much.
void baseline_copy(benchmark::State& state) {
    const Grid grid(usualSetup(), cellsIn(state));
    std::vector<double> now(grid.nodeCount());
    std::vector<double> last = now;
    for ([[maybe_unused]] auto round : state) {
        for (std::size_t row = 1; row < grid.cells; ++row) {
            const auto [first, end] = grid.moving[row];
            std::memcpy(&last[row * grid.stride + first], &now[row * grid.stride + first],
                        (end - first) * sizeof(double));
        }
        now.swap(last);
        benchmark::DoNotOptimize(now.data());
    }
    countUpdates(state);
}

/// `targets` 0 is the best that the processor has.
void step(benchmark::State& state, std::int64_t targets, std::size_t threads) {
    if (targets != 0 && (hwy::SupportedTargets() & targets) == 0) {
        state.SkipWithError("this processor lacks those instructions");
        return;
    }
    const ThreadLimit limit(threads);
    hwy::SetSupportedTargetsForTest(targets);
    Cloth cloth(usualSetup(), cellsIn(state), timeStep(usualSetup(), cellsIn(state)));
    for ([[maybe_unused]] auto round : state) {
        cloth.advance();
    }
    hwy::SetSupportedTargetsForTest(0);
    countUpdates(state);
}

/// Ten seconds of the default scenario with one value changed, on one core.
void whole_run(benchmark::State& state, const char* key, const Value& value, std::int64_t targets = 0) {
    const ThreadLimit limit(1);
    const Parameters parameters = sheetModel().defaults().with(key, value);
    hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & targets);
    for ([[maybe_unused]] auto round : state) {
        runTo(*sheetModel().start(parameters), 10);
    }
    hwy::SetSupportedTargetsForTest(0);
    state.counters["cells"] = static_cast<double>(cellsOf(parameters));
    state.counters["seconds"] = {10, benchmark::Counter::kIsIterationInvariantRate};
}

/// The worst misses against the radial solver, over the first `count` of: the default drop, and random ones
/// for which the standard grid makes its promise.
void errors(benchmark::State& state, const char* resolution, int count) {
    std::mt19937 random(2); // NOLINT(cert-msc32-c, cert-msc51-cpp): the same cases each time
    const auto scaled = [&](double low, double high) {
        return low * std::pow(high / low, std::uniform_real_distribution()(random));
    };
    std::vector drops{sheetModel().defaults()};
    int warned = 0;
    while (std::ssize(drops) < count) {
        Parameters drop = sheetModel().defaults();
        const double size = scaled(1, 6);
        const double radius = size * scaled(0.01, 0.2);
        for (const auto& [key, value] : {std::pair{"size", size},
                                         {"ball_radius", radius},
                                         {"tension", scaled(100, 5000)},
                                         {"density", scaled(0.1, 3)},
                                         {"mass", scaled(0.05, 80)},
                                         {"y", radius + scaled(0.1, 3)}}) {
            drop.set(key, value);
        }
        if (adviceOnGrid(drop).empty()) {
            drops.push_back(drop);
        } else {
            ++warned;
        }
    }
    GridErrors worst;
    for ([[maybe_unused]] auto round : state) {
        for (const Parameters& drop : drops) {
            const testing::Turns expected = testing::radialDrop(setupOf(drop), 2400);
            const testing::Turns turns =
                testing::latticeDrop(setupOf(drop), cellsOf(drop.with("resolution", resolution)));
            worst = {std::max(worst.lowest, std::abs(turns.lowest.y - expected.lowest.y)),
                     std::max(worst.top, std::abs(turns.top.y - expected.top.y))};
        }
    }
    state.counters["lowest_mm"] = 1000 * worst.lowest;
    state.counters["top_mm"] = 1000 * worst.top;
    state.counters["warned"] = warned;
}

void grids(benchmark::internal::Benchmark* run) {
    run->Arg(192)->Arg(384)->Arg(1024)->Arg(2048)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

} // namespace

BENCHMARK(baseline_plain_loop)->Apply(grids);
BENCHMARK(baseline_compiler_vectorised)->Apply(grids);
BENCHMARK(baseline_copy)->Apply(grids);
BENCHMARK_CAPTURE(step, best, 0, 1)->Apply(grids);
BENCHMARK_CAPTURE(step, avx2, HWY_AVX2, 1)->Apply(grids);
BENCHMARK_CAPTURE(step, two_threads, 0, 2)->Apply(grids);
BENCHMARK_CAPTURE(whole_run, coarse, "resolution", "coarse")->Apply(once);
BENCHMARK_CAPTURE(whole_run, standard, "resolution", "standard")->Apply(once);
BENCHMARK_CAPTURE(whole_run, standard_avx2, "resolution", "standard", HWY_AVX2)->Apply(once);
BENCHMARK_CAPTURE(whole_run, fine, "resolution", "fine")->Apply(once);
BENCHMARK_CAPTURE(whole_run, off_centre, "x", 0.5)->Apply(once);
BENCHMARK_CAPTURE(whole_run, set_down, "y", 0.3)->Apply(once);
BENCHMARK_CAPTURE(errors, default_coarse, "coarse", 1)->Apply(once);
BENCHMARK_CAPTURE(errors, default_standard, "standard", 1)->Apply(once);
BENCHMARK_CAPTURE(errors, default_fine, "fine", 1)->Apply(once);
BENCHMARK_CAPTURE(errors, random_coarse, "coarse", 60)->Apply(once);
BENCHMARK_CAPTURE(errors, random_standard, "standard", 60)->Apply(once);
BENCHMARK_CAPTURE(errors, random_fine, "fine", 60)->Apply(once);

BENCHMARK_MAIN();
