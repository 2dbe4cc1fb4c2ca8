#include "ui/forms/number_field.h"

#include "core/io/numbers.h"

#include <QKeyEvent>
#include <QStyle>

#include <algorithm>
#include <array>

namespace bouncelab {

NumberField::NumberField(QWidget* parent) : QLineEdit(parent) {
    setAlignment(Qt::AlignRight);
    connect(this, &QLineEdit::textEdited, this, [this] { shown_.reset(); });
    connect(this, &QLineEdit::editingFinished, this, &NumberField::commit);
}

void NumberField::setNumber(double value) {
    shown_ = value;
    display();
}

std::optional<double> NumberField::number() const {
    return shown_ ? shown_ : parseNumber(text().toStdString());
}

void NumberField::setFaulty(bool faulty) {
    if (property("faulty").toBool() != faulty) {
        setProperty("faulty", faulty);
        style()->polish(this);
        update();
    }
}

void NumberField::commit() {
    if (isModified()) {
        setModified(false);
        emit committed();
    }
}

void NumberField::display() {
    if (!shown_) {
        return;
    }
    QString digits = QString::fromStdString(exactText(*shown_));
    for (int kept = 8; kept > 0 && !hasFocus() && fontMetrics().horizontalAdvance(digits) > width() - 8;
         --kept) {
        digits = QString::fromStdString(roundedText(*shown_, kept));
    }
    if (digits != text()) {
        setText(digits);
        setCursorPosition(0);
    }
}

bool NumberField::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::ShortcutOverride || type == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool letter =
            key->key() == Qt::Key_Space || (key->key() >= Qt::Key_A && key->key() <= Qt::Key_Z);
        const bool editing = std::ranges::any_of(
            std::array{QKeySequence::Copy, QKeySequence::Cut, QKeySequence::Paste, QKeySequence::SelectAll},
            [key](auto sequence) { return key->matches(sequence); });
        if (type == QEvent::ShortcutOverride && letter && !editing && !isModified()) {
            return false; // with nothing half typed, these keys keep their meaning in the window
        }
        if (type == QEvent::KeyPress && key->key() == Qt::Key_Escape) {
            setModified(false);
            emit cancelled();
        }
    }
    if (type == QEvent::FocusIn || type == QEvent::Resize) {
        display();
    }
    const bool handled = QLineEdit::event(event);
    if (type == QEvent::FocusOut) {
        display();
    }
    return handled;
}

} // namespace bouncelab
