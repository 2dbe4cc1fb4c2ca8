#pragma once

#include "core/engine/parameters.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace bouncelab {

class NumberField;
class ParameterSlider;

/// One row of a form: label, editor, unit, and room for an error. In a Designer form it is a promoted
/// widget whose object name is the parameter's key; all else comes from the parameter's declaration.
class ParameterField : public QWidget {
    Q_OBJECT

public:
    explicit ParameterField(QWidget* parent = nullptr);

    /// Builds the row. `spec` must outlive it.
    void configure(const ParameterSpec& spec);
    /// Lets the label take only the width that it needs, for a row that stands alone.
    void tighten(int unitPixels = 0);
    /// Hides the second form of the value, which may depend on other values.
    void hideAlternative();
    void showValue(const Value& value);
    /// Its own among these, with its alternative form. One that is not set is blank.
    void showValueIn(const Parameters& values);
    /// In place of a value, such as one that is unset. `words` stand faintly in the field.
    void showBlank(const QString& words);
    /// An empty text clears the error.
    void showProblem(const QString& problem);

signals:
    /// `value` is as the user gave it, and may be invalid. `gesture` is non-zero for a drag or a step.
    void edited(const bouncelab::Value& value, int gesture);
    void cancelled();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLabel* addLabel(int row, Phrase text);
    NumberField* addNumberRow(int row, const std::string& unit);
    void addNumber();
    void addSlider();
    void addNamedValues();
    void addChoice();
    void addText();

    const ParameterSpec* spec_ = nullptr;
    QGridLayout* grid_;
    QLabel* label_ = nullptr;
    QLabel* problem_;
    NumberField* number_ = nullptr;
    NumberField* alternative_ = nullptr;
    ParameterSlider* slider_ = nullptr;
    QComboBox* choice_ = nullptr;
    QCheckBox* flag_ = nullptr;
    QLineEdit* text_ = nullptr;
    int gesture_ = 0;
    std::optional<Parameters> others_; ///< What the alternative form depends on.
};

} // namespace bouncelab
