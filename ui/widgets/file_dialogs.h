#pragma once

#include <QStringList>

class QWidget;

namespace bouncelab {

/// Lower-case words joined by hyphens.
QString fitForFile(const QString& name);

// All start in the folder last used, and return nothing if the user cancels.
QString askWhatToOpen(QWidget* parent, const QString& title, const QStringList& filters);
QStringList askWhichToOpen(QWidget* parent, const QString& title, const QStringList& filters);
QString askForFolder(QWidget* parent, const QString& title);
/// `suggested` is a name without extension, made fit for a file here, or an absolute path.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                       const QString& typeName, const QString& suffix);

/// For what has only one format. Throws InputError unless `path` ends in that suffix.
void requireSuffix(const QString& path, const QString& suffix);

} // namespace bouncelab
