#pragma once

#include "core/measure/options.h"

#include <QString>

#include <functional>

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

} // namespace bouncelab
