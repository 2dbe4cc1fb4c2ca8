#pragma once

#include <QFile>

#include <limits>

namespace bouncelab {

/// A line of Linux's account of a process, in MB: VmRSS for its resident memory now, VmHWM for the most so
/// far. NaN on other systems, and once the process has ended.
inline double megabytesOf(qint64 process, const char* line) {
    QFile status(QStringLiteral("/proc/%1/status").arg(process));
    const QList<QByteArray> words =
        (status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray()).simplified().split(' ');
    const qsizetype at = words.indexOf(QByteArray(line) + ':');
    return at < 0 ? std::numeric_limits<double>::quiet_NaN() : words[at + 1].toDouble() * 1024 / 1e6;
}

} // namespace bouncelab
