#pragma once

#include "ui/style/theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace bouncelab {

/// Runs benchmarks that open windows. The user's own layout must not change the figures.
inline void runWindowBenchmarks(int& argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    QApplication application(argc, argv);
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    theme::apply(application);
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace bouncelab
