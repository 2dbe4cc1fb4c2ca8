#pragma once

#include "core/measure/options.h"

#include <QString>

#include <functional>

class QPlainTextEdit;
class QWidget;

namespace bouncelab {

/// Joins a form's combo boxes and number fields to the options that they are named after.
/// An empty number field stands for the option's default.
class OptionFields {
public:
    /// `changed` is called after each edit by the user.
    OptionFields(QWidget& form, const ParameterTable& table, const std::function<void()>& changed);

    void display(const Parameters& options);
    /// `options` with what the fields hold. Throws InputError, which names the field, if one holds a bad
    /// value.
    [[nodiscard]] Parameters applied(Parameters options) const;
    /// Shows or hides a field together with its label.
    void offer(KeyName key, bool offered);
    /// Null if the form has no such field.
    [[nodiscard]] QWidget* field(const std::string& key) const;
    /// The label beside a field, without its mnemonic; empty if the form has no such field.
    [[nodiscard]] QString labelOf(const std::string& key) const;

private:
    QWidget& form_;
    const ParameterTable& table_;
};

/// One line for each remark, with the warnings marked. They name the field that settles them, and its dialog
/// unless they are shown `besideFields`.
QString remarksText(const std::vector<Remark>& remarks, bool besideFields = false);
/// Shows `text`, with the warnings of remarksText() highlighted.
void showRemarks(QPlainTextEdit& box, const QString& text);

/// A message as a sentence of its own, with a capital letter and a full stop.
QString asSentence(const std::string& message);

} // namespace bouncelab
