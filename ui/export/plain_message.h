#pragma once

#include <QApplication>
#include <QMessageBox>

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

} // namespace bouncelab
