#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace bouncelab {

/// Lower-case words joined by hyphens.
QString fitForFile(const QString& name);

// Both start in the folder last used, and return an empty path if the user cancels.
QString askWhatToOpen(QWidget* parent, const QString& title, const QStringList& filters);
/// `suggested` is a name without extension, made fit for a file here, or an absolute path.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                       const QString& typeName, const QString& suffix);

/// Runs `action`. If it throws, shows `failure` with the cause, as plain text, and returns false.
bool attempt(QWidget* parent, const QString& failure, const std::function<void()>& action);

/// Makes a file's content and writes it atomically, and tells the user how that went.
void exportFile(QWidget* parent, const QString& path, const std::function<QByteArray()>& content);

/// Shows a passing message in the status bar of the window that holds `source`.
void announce(QWidget* source, const QString& message);

} // namespace bouncelab
