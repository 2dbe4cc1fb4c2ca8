#pragma once

#include "core/io/csv.h"

#include <QString>

#include <functional>

class QWidget;

namespace bouncelab {

struct ChartSpec;

char localDecimalMark();

/// Puts a table on the clipboard with tabs and the locale's decimal mark, which is what a spreadsheet pastes.
void copyTable(QWidget* source, const DataTable& table);
void copyChartData(QWidget* source, const ChartSpec& chart);

/// Asks for a file and writes CSV that is the same in every locale: commas, decimal points, and headings in
/// English, which is what tr() gives while `make` runs. Its companion is written beside it.
void saveTable(QWidget* parent, const std::function<DataTable()>& make, const QString& suggestedName);
void saveChartData(QWidget* parent, const std::function<ChartSpec()>& make, const QString& suggestedName);

} // namespace bouncelab
