#pragma once

#include <QLineEdit>

namespace bouncelab {

/// A line edit for one number, with exponents and either decimal mark in every locale.
/// QDoubleSpinBox will not do: it reads a typed 1e-9 as 19.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    explicit NumberField(QWidget* parent = nullptr);

    /// Shows `value`, rounded if it does not fit; all its digits appear when the field has the focus.
    void setNumber(double value);
    /// Nothing if the text is no number.
    [[nodiscard]] std::optional<double> number() const;
    void setFaulty(bool faulty);

signals:
    /// The user changed the text and then pressed Enter or left the field.
    void committed();
    void cancelled();

protected:
    bool event(QEvent* event) override;

private:
    void commit();
    void display();

    std::optional<double> shown_; ///< Nothing once the user has typed.
};

} // namespace bouncelab
