#include "ui/export/dialog_parts.h"

#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QStyle>

#include <cmath>

namespace bouncelab {

void listStyles(QComboBox& choice) {
    choice.addItems({QApplication::translate("Export", "Light"), QApplication::translate("Export", "Dark"),
                     QApplication::translate("Export", "Print (black and grey)")});
}

theme::Style styleIn(const QComboBox& choice) {
    return static_cast<theme::Style>(choice.currentIndex());
}

std::optional<int> wholeNumber(std::optional<double> number) {
    const bool whole = number && *number >= 1 && *number <= 1e9 && std::floor(*number) == *number;
    return whole ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

void showSummary(QLabel& label, const QString& fault, const QString& facts) {
    label.setText(fault.isEmpty() ? facts : fault);
    label.setProperty("role", fault.isEmpty() ? "faint" : "problem");
    label.style()->polish(&label);
}

void remember(const QString& group, const QList<const QComboBox*>& choices,
              const QList<const NumberField*>& fields) {
    QSettings settings;
    settings.beginGroup(group);
    for (const QComboBox* choice : choices) {
        if (choice->isEnabled()) {
            settings.setValue(choice->objectName(), choice->currentIndex());
        }
    }
    for (const NumberField* field : fields) {
        settings.setValue(field->objectName(), field->number().value_or(0));
    }
}

void recall(const QSettings& settings, QComboBox& choice, int usual) {
    const QSignalBlocker quiet(choice);
    choice.setCurrentIndex(
        std::clamp(settings.value(choice.objectName(), usual).toInt(), 0, choice.count() - 1));
}

void recall(const QSettings& settings, NumberField& field, double usual) {
    field.setNumber(settings.value(field.objectName(), usual).toDouble());
}

} // namespace bouncelab
