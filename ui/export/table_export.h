#pragma once

#include "core/base/csv.h"
#include "core/scenario/scenario.h"

#include <QString>

#include <functional>

class QWidget;

namespace bouncelab {

struct ChartSpec;

char localDecimalMark();

/// Puts a table on the clipboard with tabs and the locale's decimal mark, which is what a spreadsheet pastes.
void copyTable(QWidget* source, const DataTable& table);
void copyChartData(QWidget* source, const ChartSpec& chart);

/// What a saved table's companion records.
struct TableOrigin {
    Scenario scenario;
    double playedTo = 0;
};

/// Asks for a file and writes CSV that is the same in every locale: commas, decimal points, and headings in
/// English, which is what tr() gives while `make` runs. Its companion is written beside it.
void saveTable(QWidget* parent, const TableOrigin& origin, const std::function<DataTable()>& make,
               const QString& suggestedName);
void saveChartData(QWidget* parent, TableOrigin origin, const std::function<ChartSpec()>& make,
                   const QString& suggestedName);

} // namespace bouncelab
