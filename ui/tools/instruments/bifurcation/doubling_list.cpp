#include "ui/tools/instruments/bifurcation/doubling_list.h"

#include "core/scenario/record_paths.h"
#include "ui/tools/instruments/common/listing.h"

#include <QCoreApplication>
#include <QTableWidget>

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

struct DoublingList {
    Q_DECLARE_TR_FUNCTIONS(DoublingList)
};

QStringList cellsOf(const PeriodDoubling& doubling) {
    const int decimals = std::clamp(-static_cast<int>(std::ceil(std::log10(2 * doubling.error))), 0, 15);
    return {QStringLiteral("%1 → %2").arg(doubling.cyclesBefore).arg(2 * doubling.cyclesBefore),
            QString::number(doubling.value, 'f', decimals),
            std::isnan(doubling.gapRatio) ? QString() : QString::number(doubling.gapRatio, 'f', 3)};
}

} // namespace

void showDoublings(const BifurcationAnalysis& analysis, QWidget* parent) {
    const ParameterSpec& swept = *analysis.sweep().parameter;
    const QString place = QString::fromStdString(namedLabelOf(analysis.scenario().parameters, swept.key) +
                                                 (swept.unit.empty() ? "" : " (" + swept.unit + ")"));
    QTableWidget* table =
        newListingTable({DoublingList::tr("Period (cycles)"), place, DoublingList::tr("Gap ratio")});
    DataTable data{{"cycles_before", swept.key, "error", "gap_ratio"}, {{}, {}, {}, {}}};
    for (std::optional<std::size_t> cascade; const PeriodDoubling& doubling : analysis.doublings()) {
        if (std::exchange(cascade, doubling.cascade).value_or(doubling.cascade) != doubling.cascade) {
            table->insertRow(table->rowCount());
            table->setSpan(table->rowCount() - 1, 0, 1, table->columnCount());
            table->setRowHeight(table->rowCount() - 1, table->fontMetrics().height() / 2);
        }
        const int row = table->rowCount();
        table->insertRow(row);
        for (int column = 0; const QString& text : cellsOf(doubling)) {
            table->setItem(row, column, new QTableWidgetItem(text));
            table->item(row, column)
                ->setTextAlignment(Qt::AlignVCenter | (column == 1 ? Qt::AlignLeft : Qt::AlignHCenter));
            ++column;
        }
        for (auto column = data.columns.begin();
             const double cell : {static_cast<double>(doubling.cyclesBefore), doubling.value, doubling.error,
                                  doubling.gapRatio}) {
            (column++)->push_back(cell);
        }
    }

    const QString note =
        DoublingList::tr("Values are right to their last digit, and each block is one cascade. A ratio says "
                         "how many times shorter the gap to a doubling is than the gap before. "
                         "Along a cascade it tends to Feigenbaum's %1.")
            .arg(feigenbaumRatio, 0, 'f', 3);
    showListing({QStringLiteral("doublingList"), DoublingList::tr("Period Doublings"), note, data}, table,
                parent);
}

} // namespace bouncelab
