// The bowl through `bouncelab run`.

#include "core/base/parallel.h"
#include "tests/bench/chaotic_ensemble.h"
#include "tests/bench/whole_process.h"

#include <QFileInfo>

using namespace bouncelab;

namespace {

/// The baseline is the kernel alone, on the same events.
void wholeProcess(benchmark::State& state) {
    constexpr double until = 5000;
    const ThreadLimit limit(static_cast<std::size_t>(state.range(0)));
    const auto simulation = bowlModel().start(chaoticEnsemble());
    const double kernelSeconds = secondsFor([&] { runTo(*simulation, until); });
    Outcome outcome;
    for ([[maybe_unused]] auto round : state) {
        outcome =
            runProgram(bowlModel(), chaoticEnsemble(), until, {"--threads", QString::number(state.range(0))});
    }
    state.counters["ns_per_event"] = 1e9 * outcome.seconds / outcome.events;
    state.counters["share_of_kernel"] = kernelSeconds / outcome.seconds;
}

void manyBalls(benchmark::State& state) {
    Outcome outcome;
    for ([[maybe_unused]] auto round : state) {
        outcome = runProgram(bowlModel(), chaoticEnsemble(static_cast<double>(state.range(0))), 30, {});
    }
    state.counters["ns_per_event"] = 1e9 * outcome.seconds / outcome.events;
    state.counters["peak_MB"] = outcome.peakMegabytes;
}

/// The baseline writes as many bytes to the same disk, with no formatting.
void csv(benchmark::State& state, double balls, const QStringList& options) {
    const QTemporaryDir folder;
    const QString path = folder.filePath(QStringLiteral("out.csv"));
    Outcome outcome;
    for ([[maybe_unused]] auto round : state) {
        outcome = runProgram(bowlModel(), chaoticEnsemble(balls), static_cast<double>(state.range(0)),
                             options + QStringList{path});
    }
    const qint64 bytes = QFileInfo(path).size();
    const double plainSeconds = secondsFor([&] {
        const std::string block(std::size_t{1} << 18U, '7');
        AtomicFile file(folder.filePath(QStringLiteral("plain")).toStdString());
        for (qint64 written = 0; written < bytes; written += std::ssize(block)) {
            file.write(block);
        }
        file.commit();
    });
    const double megabytes = static_cast<double>(bytes) / 1e6;
    state.counters["MB"] = megabytes;
    state.counters["MB_per_s"] = megabytes / outcome.seconds;
    state.counters["plain_MB_per_s"] = megabytes / plainSeconds;
    state.counters["peak_MB"] = outcome.peakMegabytes;
}

} // namespace

BENCHMARK(wholeProcess)->ArgName("threads")->Arg(1)->Arg(2)->Apply(oneProcess);
BENCHMARK(manyBalls)->Arg(100'000)->Arg(1'000'000)->Arg(10'000'000)->Apply(oneProcess);
BENCHMARK_CAPTURE(csv, events, ensembleSize, QStringList{"--events"})
    ->ArgName("until")
    ->Arg(20)
    ->Arg(200)
    ->Apply(oneProcess);
BENCHMARK_CAPTURE(csv, samples, ensembleSize, QStringList{"--every", "0.1", "--samples"})
    ->ArgName("until")
    ->Arg(5)
    ->Arg(50)
    ->Apply(oneProcess);
BENCHMARK_CAPTURE(csv, samples_of_one_ball, 1, QStringList{"--every", "0.01", "--samples"})
    ->ArgName("until")
    ->Arg(20'000)
    ->Apply(oneProcess);

BENCHMARK_MAIN();
