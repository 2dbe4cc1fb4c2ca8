// From starting the program to the bowl's first frame on the screen. The baseline is an empty Qt window.

#include "ui/widgets/style/theme.h"

#include <QApplication>
#include <QProcess>
#include <QScreen>
#include <QTemporaryDir>
#include <QThread>
#include <QWidget>
#include <benchmark/benchmark.h>

using namespace bouncelab;

namespace {

const QColor room = theme::inScene(theme::sceneRoom, theme::Style::Light);

/// The side view paints this colour only once it has a frame.
bool screenShowsRoom() {
    const QImage column = QApplication::primaryScreen()->grabWindow(0, 600, 0, 1, -1).toImage();
    int found = 0;
    for (int y = 0; y < column.height(); ++y) {
        found += static_cast<int>(column.pixelColor(0, y) == room);
    }
    return found > 50;
}

void launch(benchmark::State& state, const QString& program, const QStringList& arguments) {
    const QTemporaryDir home;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
        environment.insert(QString::fromLatin1(folder), home.path());
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    for ([[maybe_unused]] auto round : state) {
        process.start(program.isEmpty() ? QApplication::applicationFilePath() : program, arguments);
        while (!screenShowsRoom()) {
            if (process.waitForFinished(5) || process.state() == QProcess::NotRunning) {
                state.SkipWithError("the program ended before it drew");
                return;
            }
        }
    }
    process.kill();
    process.waitForFinished();
    while (screenShowsRoom()) {
        QThread::msleep(5);
    }
}

void fiveTimes(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->Repetitions(5)->UseRealTime()->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK_CAPTURE(launch, baseline_empty_window, QString(), QStringList{"--empty"})->Apply(fiveTimes);
BENCHMARK_CAPTURE(launch, bouncelab, QStringLiteral(BOUNCELAB_PROGRAM), QStringList())->Apply(fiveTimes);

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    if (QApplication::arguments().contains(u"--empty")) {
        QWidget window;
        window.setPalette(room);
        window.resize(1440, 840);
        window.show();
        return QApplication::exec();
    }
    benchmark::RunSpecifiedBenchmarks();
}
