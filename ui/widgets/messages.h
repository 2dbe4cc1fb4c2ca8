#pragma once

// Telling the user how something went.

#include <QApplication>
#include <QMessageBox>

#include <functional>

namespace bouncelab {

/// A message box that never takes its text for HTML, since that text may hold a user's words.
class PlainMessage : public QMessageBox {
public:
    PlainMessage(QWidget* parent, Icon icon, const QString& text, StandardButtons buttons = Ok)
        : QMessageBox(icon, QApplication::applicationDisplayName(), {}, buttons, parent) {
        setTextFormat(Qt::PlainText);
        setText(text);
    }
};

/// Its message, or plain words if memory has run out. Any thread may call it.
QString causeOf(const std::exception& error);

/// Runs `action`. If it throws, shows `failure` with the cause, as plain text, and returns false.
/// Slow work that the user cancels is no failure, and is only mentioned.
bool attempt(QWidget* parent, const QString& failure, const std::function<void()>& action);

/// The same as slow work, with the words for an export.
bool attemptExport(QWidget* parent, const std::function<void()>& action);

/// Makes a file's content and writes it atomically, and tells the user how that went.
/// `content` runs as slow work.
void exportFile(QWidget* parent, const QString& path, const std::function<QByteArray()>& content);

/// Shows a passing message in the status bar of the window that holds `source`.
void announce(QWidget* source, const QString& message);

} // namespace bouncelab
