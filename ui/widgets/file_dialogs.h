#pragma once

#include <QString>

class QWidget;

namespace bouncelab {

/// Lower-case words joined by hyphens.
QString fitForFile(const QString& name);

// Both start in the folder last used, and return an empty path if the user cancels.
QString askWhatToOpen(QWidget* parent, const QString& title, const QStringList& filters);
/// `suggested` is a name without extension, made fit for a file here, or an absolute path.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                       const QString& typeName, const QString& suffix);

} // namespace bouncelab
