#pragma once

#include "ui/document/presets.h"
#include "ui/widgets/style/theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QScopedValueRollback>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>
#include <QTimer>
#include <benchmark/benchmark.h>

#include <algorithm>

namespace bouncelab {

/// Adds up the time that the window's thread spends on events.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    static inline double busySeconds = 0;

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread() || inEvent_) {
            return QApplication::notify(receiver, event);
        }
        const QScopedValueRollback inEvent(inEvent_, true);
        QElapsedTimer stopwatch;
        stopwatch.start();
        const bool handled = QApplication::notify(receiver, event);
        busySeconds += static_cast<double>(stopwatch.nsecsElapsed()) / 1e9;
        return handled;
    }

private:
    bool inEvent_ = false;
};

inline Scenario presetNamed(const char* name) {
    return std::ranges::find(presets(), QString::fromLatin1(name), &Preset::name)->scenario;
}

inline void runEvents(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Runs benchmarks that open windows. The user's own layout must not change the figures.
inline void runWindowBenchmarks(int& argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    TimedApplication application(argc, argv);
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    theme::apply();
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace bouncelab
