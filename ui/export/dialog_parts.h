#pragma once

#include "ui/widgets/style/theme.h"

#include <optional>

class QComboBox;
class QLabel;
class QSettings;

// What the dialogs for pictures and for videos have in common.
namespace bouncelab {

class NumberField;

void listStyles(QComboBox& choice);
theme::Style styleIn(const QComboBox& choice);

/// Nothing unless it is a whole number from 1 to a thousand million.
std::optional<int> wholeNumber(std::optional<double> number);

/// Shows `fault` as a problem or, if there is none, `facts`.
void showSummary(QLabel& label, const QString& fault, const QString& facts);

// Each widget is kept in the settings under its object name. Recalling sends no signal of an edit.
void remember(const QString& group, const QList<const QComboBox*>& choices,
              const QList<const NumberField*>& fields);
void recall(const QSettings& settings, QComboBox& choice, int usual);
void recall(const QSettings& settings, NumberField& field, double usual);

} // namespace bouncelab
