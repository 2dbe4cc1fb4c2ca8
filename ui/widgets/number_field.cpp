#include "ui/widgets/number_field.h"

#include "core/base/numbers.h"
#include "ui/widgets/gesture.h"
#include "ui/widgets/number_steps.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyle>

#include <algorithm>
#include <array>

namespace bouncelab {
namespace {

/// Space and brackets are never part of a number. Letters are the window's until something is half typed.
bool belongsToWindow(const QKeyEvent& event, bool halfTyped) {
    const int key = event.key();
    if (key == Qt::Key_Space || key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight) {
        return true;
    }
    const bool editing = std::ranges::any_of(
        std::array{QKeySequence::Copy, QKeySequence::Cut, QKeySequence::Paste, QKeySequence::SelectAll},
        [&](auto sequence) { return event.matches(sequence); });
    return key >= Qt::Key_A && key <= Qt::Key_Z && !editing && !halfTyped;
}

class ShortcutFilter : public QObject {
public:
    explicit ShortcutFilter(QLineEdit& editor) : QObject(&editor), editor_(editor) {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        return event->type() == QEvent::ShortcutOverride &&
               belongsToWindow(*static_cast<QKeyEvent*>(event), editor_.isModified());
    }

private:
    const QLineEdit& editor_;
};

int stepsOf(int key) {
    switch (key) {
    case Qt::Key_Up:
        return 1;
    case Qt::Key_Down:
        return -1;
    case Qt::Key_PageUp:
        return 10;
    case Qt::Key_PageDown:
        return -10;
    default:
        return 0;
    }
}

} // namespace

void leaveShortcutsToTheWindow(QLineEdit& editor) {
    QWidget* receiver = editor.focusProxy() != nullptr ? editor.focusProxy() : &editor; // a spin box
    receiver->installEventFilter(new ShortcutFilter(editor));
}

NumberField::NumberField(QWidget* parent) : QLineEdit(parent) {
    setAlignment(Qt::AlignRight);
    leaveShortcutsToTheWindow(*this);
    connect(this, &QLineEdit::textEdited, this, [this] { shown_.reset(); });
    connect(this, &QLineEdit::editingFinished, this, &NumberField::commit);
}

void NumberField::setNumber(double value) {
    shown_ = value;
    display();
}

void NumberField::clearNumber() {
    shown_.reset();
    clear();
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

void NumberField::step(int steps, bool held) {
    const std::optional<double> from = number();
    if (!from) {
        return;
    }
    gesture_ = held && gesture_ != 0 ? gesture_ : newGesture();
    const QScopedValueRollback stepping(stepping_, true);
    // As if typed, for those who listen to the typing.
    selectAll();
    insert(QString::fromStdString(exactText(stepped(*from, steps, spec_))));
    commit();
    selectAll();
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (const int steps = stepsOf(key); steps != 0 && !isReadOnly()) {
        step(steps, event->isAutoRepeat());
        return;
    }
    if (key == Qt::Key_Escape) {
        setModified(false);
        emit cancelled();
    }
    QLineEdit::keyPressEvent(event);
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        selectAll(); // so that the next number replaces this one
    }
}

bool NumberField::event(QEvent* event) {
    const QEvent::Type type = event->type();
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
