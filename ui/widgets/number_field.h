#pragma once

#include <QLineEdit>

namespace bouncelab {

struct ParameterSpec;

/// Keeps an editor of numbers from taking the window's shortcuts, such as Space, for text.
void leaveShortcutsToTheWindow(QLineEdit& editor);

/// A line edit for one number, with exponents and either decimal mark in every locale. Up and Down step it.
/// QDoubleSpinBox will not do: it reads a typed 1e-9 as 19.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    explicit NumberField(QWidget* parent = nullptr);

    /// Shows `value`, rounded if it does not fit; all its digits appear when the field has the focus.
    void setNumber(double value);
    void clearNumber();
    /// Nothing if the text is no number.
    [[nodiscard]] std::optional<double> number() const;
    void setFaulty(bool faulty);
    /// Takes the size and the limits of its steps from `spec`, which must outlive it.
    void stepWithin(const ParameterSpec& spec) { spec_ = &spec; }
    /// While committed() is emitted for a step, a number that stays the same while the key is held. Else 0.
    [[nodiscard]] int gesture() const { return stepping_ ? gesture_ : 0; }

signals:
    /// The user stepped the value, or changed the text and then pressed Enter or left the field.
    void committed();
    void cancelled();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit();
    void display();
    void step(int steps, bool held);

    const ParameterSpec* spec_ = nullptr;
    int gesture_ = 0;
    bool stepping_ = false;
    std::optional<double> shown_; ///< Nothing once the user has typed.
};

} // namespace bouncelab
