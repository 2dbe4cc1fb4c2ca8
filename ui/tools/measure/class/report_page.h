#pragma once

// A measurement's report: one A4 page of PDF. Making one is slow work, for the window's thread.

#include "core/import/class_means.h"

#include <QByteArray>
#include <QStringList>

namespace bouncelab {

/// `means` are those of its class, if it has one, and `notes` are added to the fit's own.
QByteArray reportFile(const QString& name, const FittedData& data, const std::vector<ClassMean>& means = {},
                      const QStringList& notes = {});

/// Where writeReports() puts each row's.
QStringList reportPaths(const std::vector<ClassFile>& files, const QString& folder);

/// That of a row without a fit gives the cause. If a file has changed since its fit, the other reports are
/// written before InputError is thrown.
void writeReports(const std::vector<ClassRow>& rows, const QStringList& paths);

} // namespace bouncelab
