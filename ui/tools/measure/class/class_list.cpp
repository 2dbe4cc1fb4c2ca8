#include "ui/tools/measure/class/class_list.h"

#include "ui/tools/measure/class/class_chart.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <QHeaderView>

#include <algorithm>

namespace bouncelab {
namespace {

QString cellText(const Estimate* estimate) {
    return estimate != nullptr ? withTrueMinus(QString::fromStdString(withError(*estimate))) : QString();
}

/// Of an opacity that suits light and dark alike.
QBrush wash(QColor colour) {
    colour.setAlpha(70);
    return colour;
}

QString copyNote(const ClassRow& row) {
    return ClassList::tr("The same data as %1.").arg(QString::fromStdString(row.copyOf).simplified());
}

int weightOfRemarks(const ClassRow& row) {
    return row.failure ? 3 : row.hasWarnings() ? 2 : row.copyOf.empty() ? 0 : 1;
}

} // namespace

ClassList::ClassList() {
    setObjectName(QStringLiteral("classList"));
    setAccessibleName(tr("The class's results"));
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setWordWrap(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorShown(true);
}

QTableWidgetItem& ClassList::put(int line, int column, const QString& text) {
    // An item is kept, since it may be the one whose tick has set this off.
    if (item(line, column) == nullptr) {
        setItem(line, column, new QTableWidgetItem);
    }
    item(line, column)->setText(text);
    return *item(line, column);
}

void ClassList::display(const std::vector<ClassRow>& rows, const std::vector<ClassMean>& means) {
    const QSignalBlocker quiet(this);
    const int last = static_cast<int>(means.size()) + 1;
    const bool anew = columnCount() != last + 1;
    if (anew) {
        clearContents();
    }
    setColumnCount(last + 1);
    setRowCount(static_cast<int>(rows.size()) + 1);
    QStringList headings{tr("File")};
    QStringList top{tr("The class's mean")};
    for (const ClassMean& of : means) {
        headings << withUnit(translated(of.quantity.label), QString::fromUtf8(of.quantity.unit));
        top << (of.mean ? tr("%1\nof %2 values").arg(cellText(&*of.mean)).arg(of.count) : tr("too few"));
    }
    const std::vector<Remark> remarks = remarksOn(rows, means);
    const bool warned = std::ranges::any_of(remarks, &Remark::warning);
    setHorizontalHeaderLabels(headings << tr("Remarks"));
    top << (warned ? asSentence(remarks.front().text).simplified() : QString());
    QFont bold; // of no size of its own, so that it follows the table's
    bold.setBold(true);
    for (int column = 0; column <= last; ++column) {
        QTableWidgetItem& cell = put(0, column, top[column]);
        cell.setFont(column < last ? bold : QFont());
        cell.setBackground(wash(column == last && warned ? theme::orange : theme::sky));
    }
    setRowHeight(0, 2 * fontMetrics().height() + 8);
    const QStringList names = shortNames(rows);
    clearSpans();
    for (int line = 1; line < rowCount(); ++line) {
        put(line, 0, names[line - 1]);
        displayRow(line, rows[line - 1], means);
    }
    for (int column = anew ? 0 : 1; column < last; ++column) {
        resizeColumnToContents(column);
    }
    // A cause takes the place of the values, since the last column may be out of sight.
    for (int line = 1; line < rowCount() && last > 1; ++line) {
        if (rows[line - 1].failure) {
            put(line, 1, item(line, last)->text()).setBackground(item(line, last)->background());
            setSpan(line, 1, 1, last);
        }
    }
    if (anew) {
        setColumnWidth(0, std::min(columnWidth(0), 26 * fontMetrics().horizontalAdvance(u'0')));
    }
}

void ClassList::displayRow(int line, const ClassRow& row, const std::vector<ClassMean>& means) {
    QTableWidgetItem& name = *item(line, 0);
    name.setCheckState(row.counts ? Qt::Checked : Qt::Unchecked);
    name.setFlags(name.flags().setFlag(Qt::ItemIsUserCheckable, !row.failure));
    int column = 1;
    for (const ClassMean& of : means) {
        const Estimate* result = resultIn(row, of.quantity);
        put(line, column++,
            result == nullptr || countedIn(row, of.quantity) != nullptr
                ? cellText(result)
                : QStringLiteral("(%1)").arg(cellText(result)))
            .setBackground(row.hasWarnings() && result != nullptr ? wash(theme::orange) : QBrush());
    }
    const QString remark = row.failure          ? asSentence(row.cause)
                           : row.hasWarnings()  ? asSentence(row.remarks.front().text)
                           : row.copyOf.empty() ? QString()
                                                : copyNote(row);
    put(line, column, remark.simplified())
        .setBackground(row.failure         ? wash(theme::vermilion)
                       : row.hasWarnings() ? wash(theme::orange)
                                           : QBrush());
}

void sortRows(std::vector<ClassRow>& rows, const std::vector<ClassMean>& means, int column,
              Qt::SortOrder order) {
    const bool rising = order == Qt::AscendingOrder;
    std::ranges::stable_sort(rows, [&](const ClassRow& a, const ClassRow& b) {
        const ClassRow& low = rising ? a : b;
        const ClassRow& high = rising ? b : a;
        if (column < 1) {
            return comesBefore(low.file.name, high.file.name);
        }
        if (column > std::ssize(means)) {
            return weightOfRemarks(low) > weightOfRemarks(high);
        }
        const ClassQuantity& quantity = means[column - 1].quantity;
        if (resultIn(a, quantity) == nullptr || resultIn(b, quantity) == nullptr) {
            return resultIn(a, quantity) != nullptr;
        }
        return resultIn(low, quantity)->value < resultIn(high, quantity)->value;
    });
}

QString remarksOnRow(const ClassRow& row) {
    std::vector<Remark> remarks = row.remarks;
    if (row.failure) {
        remarks = {{row.cause, {}, true}};
        if (row.canBeSettled) {
            remarks.push_back({ClassList::tr("Open the file to settle that").toStdString()});
        }
    } else if (!row.copyOf.empty()) {
        remarks.push_back({copyNote(row).toStdString()});
    }
    return remarksText(remarks);
}

} // namespace bouncelab
