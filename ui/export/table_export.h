#pragma once

#include "core/io/csv.h"

#include <QString>

class QWidget;

namespace bouncelab {

/// Puts a table on the clipboard with tabs and the locale's decimal mark, which is what a spreadsheet pastes.
void copyTable(QWidget* source, const DataTable& table);

/// Asks for a file and writes CSV, with commas and decimal points in every locale.
void saveTable(QWidget* parent, const DataTable& table, const QString& suggestedName);

} // namespace bouncelab
