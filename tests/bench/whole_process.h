#pragma once

// `bouncelab run` as a whole process, from its start to its exit.

#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "tests/bench/memory.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace bouncelab {

template <class Work>
double secondsFor(const Work& work) {
    QElapsedTimer stopwatch;
    stopwatch.start();
    work();
    return static_cast<double>(stopwatch.nsecsElapsed()) / 1e9;
}

struct Outcome {
    double seconds = 0;
    double events = 0;
    double peakMegabytes = 0;
};

inline Outcome runProgram(const Model& model, const Parameters& parameters, double until,
                          const QStringList& options) {
    const QTemporaryDir folder;
    const QString path = folder.filePath(QStringLiteral("bench.bounce"));
    Scenario scenario = newScenario(model);
    scenario.parameters = parameters;
    writeFile(path.toStdString(), scenarioText(scenario));

    Outcome outcome;
    QProcess program;
    outcome.seconds = secondsFor([&] {
        program.start(QStringLiteral(BOUNCELAB_PROGRAM),
                      QStringList{"run", path, "--until", QString::number(until)} + options);
        while (program.state() != QProcess::NotRunning && !program.waitForFinished(20)) {
            outcome.peakMegabytes =
                std::fmax(outcome.peakMegabytes, megabytesOf(program.processId(), "VmHWM"));
        }
    });
    outcome.events = nlohmann::json::parse(program.readAllStandardOutput().toStdString())["events"];
    return outcome;
}

inline void oneProcess(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

} // namespace bouncelab
