#pragma once

// The program as a whole process, from its start to its exit.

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
    int status = 0;
    QString lastError;
};

/// Its memory is read every so many milliseconds.
inline Outcome runCommand(const QStringList& arguments, int interval = 20) {
    Outcome outcome;
    QProcess program;
    outcome.seconds = secondsFor([&] {
        program.start(QStringLiteral(BOUNCELAB_PROGRAM), arguments);
        while (program.state() != QProcess::NotRunning && !program.waitForFinished(interval)) {
            outcome.peakMegabytes =
                std::fmax(outcome.peakMegabytes, megabytesOf(program.processId(), "VmHWM"));
        }
    });
    outcome.status = program.exitCode();
    outcome.lastError = QString::fromUtf8(program.readAllStandardError()).trimmed().section(u'\n', -1);
    if (outcome.status == 0) {
        outcome.events =
            nlohmann::json::parse(program.readAllStandardOutput().toStdString()).value("events", 0.0);
    }
    return outcome;
}

inline Outcome runProgram(const Model& model, const Parameters& parameters, double until,
                          const QStringList& options) {
    const QTemporaryDir folder;
    const QString path = folder.filePath(QStringLiteral("bench.bounce"));
    Scenario scenario = newScenario(model);
    scenario.parameters = parameters;
    writeFile(path.toStdString(), scenarioText(scenario));
    Outcome outcome = runCommand(QStringList{"run", path, "--until", QString::number(until)} + options);
    if (outcome.status != 0) {
        throw std::runtime_error(outcome.lastError.toStdString());
    }
    return outcome;
}

inline void oneProcess(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

} // namespace bouncelab
