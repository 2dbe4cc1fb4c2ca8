#include "ui/tools/charts/bounce_table.h"

#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/export/table_export.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

#include <algorithm>
#include <cmath>

namespace bouncelab {

class BounceRows : public QAbstractTableModel {
public:
    BounceRows(const Document& document, const Player& player, QObject* parent)
        : QAbstractTableModel(parent), document_(document), rows_(player.recording().body.bounces) {
        connect(&player, &Player::cleared, this, &BounceRows::restart);
        connect(&player, &Player::updated, this, &BounceRows::catchUp);
        restart();
    }

    /// In the language of the moment.
    [[nodiscard]] QStringList currentHeaders() const {
        const Scenario& scenario = document_.scenario();
        QStringList headers;
        if (const auto log = scenario.model->abilities.bounceLog(scenario.parameters)) {
            for (const Quantity& column : log->columns()) {
                headers << withUnit(translated(column.label), QString::fromStdString(column.unit));
            }
        }
        return headers;
    }

    /// Its columns would not fit under the scene if all were equally wide, or had their units beside them.
    [[nodiscard]] bool isWide() const { return headers_.size() >= 10; }

    /// Puts the units under the names if a column is too narrow for both. True if that changes anything.
    bool fitHeaders(const QFontMetrics& font, int width) {
        const bool isTight = std::ranges::any_of(
            headers_, [&](const QString& header) { return font.horizontalAdvance(header + u'm') > width; });
        if (std::exchange(isTight_, isTight) == isTight || headers_.isEmpty()) {
            return false;
        }
        emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
        return true;
    }

    [[nodiscard]] const BounceRow& row(int index) const { return rows_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : shown_;
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(headers_.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole) {
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        }
        if (!exists(index.row()) || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
            return {};
        }
        const double value = row(index.row()).cells.at(static_cast<std::size_t>(index.column()));
        const int digits = role == Qt::ToolTipRole ? 16 : index.column() == 0 ? 6 : 4;
        return std::isnan(value) ? QString() : displayNumber(value, digits);
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role == Qt::TextAlignmentRole) {
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        }
        if (orientation == Qt::Horizontal && role == Qt::DisplayRole && (isWide() || isTight_)) {
            return headers_.value(section).replace(QStringLiteral(" ("), QStringLiteral("\n("));
        }
        if (orientation == Qt::Horizontal && role == Qt::ToolTipRole && isSum(section)) {
            return BounceTable::tr("%1, summed over the one or two balls that take part")
                .arg(headers_.value(section));
        }
        if (orientation == Qt::Horizontal) {
            return role == Qt::DisplayRole || role == Qt::ToolTipRole ? headers_.value(section) : QVariant();
        }
        return role == Qt::DisplayRole && exists(section) ? QString::number(row(section).number) : QVariant();
    }

private:
    [[nodiscard]] bool exists(int index) const {
        return index >= 0 && static_cast<std::size_t>(index) < rows_.size();
    }

    /// In a table of all bodies, every quantity with a unit is, but for the time.
    [[nodiscard]] bool isSum(int column) const {
        const Scenario& scenario = document_.scenario();
        const auto log = scenario.model->abilities.bounceLog(scenario.parameters);
        return log && log->isOfAllBodies() && column > 0 && column < std::ssize(log->columns()) &&
               !log->columns()[static_cast<std::size_t>(column)].unit.empty();
    }

    void restart() {
        beginResetModel();
        headers_ = currentHeaders();
        shown_ = 0;
        lastNumber_ = 0;
        endResetModel();
    }

    void catchUp() {
        if (rows_.empty() || std::exchange(lastNumber_, rows_.back().number) == rows_.back().number) {
            return;
        }
        if (const int count = static_cast<int>(rows_.size()); count > shown_) {
            beginInsertRows({}, shown_, count - 1);
            shown_ = count;
            endInsertRows();
        }
        if (lastNumber_ > rows_.size()) { // the table is full, and its later half has moved up
            emit dataChanged(index(0, 0), index(shown_ - 1, columnCount({}) - 1));
            emit headerDataChanged(Qt::Vertical, shown_ / 2, shown_ - 1);
        }
    }

    const Document& document_;
    const std::deque<BounceRow>& rows_;
    QStringList headers_;
    bool isTight_ = false;
    int shown_ = 0;
    std::uint64_t lastNumber_ = 0;
};

BounceTable::BounceTable(const Document& document, const Player& player, QWidget* parent)
    : QTableView(parent), rows_(new BounceRows(document, player, this)) {
    setModel(rows_);
    setAccessibleName(tr("Bounce table"));
    setFrameShape(QFrame::NoFrame);
    setSelectionBehavior(QAbstractItemView::SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    const auto fitColumns = [this] {
        const bool isWide = rows_->isWide();
        horizontalHeader()->setSectionResizeMode(isWide ? QHeaderView::ResizeToContents
                                                        : QHeaderView::Stretch);
        horizontalHeader()->setMinimumSectionSize(
            isWide ? -1 : fontMetrics().horizontalAdvance(QStringLiteral("−8.888e−18 ")));
    };
    fitColumns();
    connect(rows_, &QAbstractItemModel::modelReset, this, fitColumns);
    horizontalHeader()->setResizeContentsPrecision(0); // only the rows in sight
    const auto fitNumbers = [this] {
        if (rows_->isWide() && isVisible()) {
            resizeColumnsToContents();
        }
    };
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, fitNumbers);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, fitNumbers);
    connect(rows_, &QAbstractItemModel::rowsInserted, this, fitNumbers);
    connect(rows_, &QAbstractItemModel::dataChanged, this, fitNumbers);
    const auto fitHeaders = [this] {
        if (rows_->fitHeaders(horizontalHeader()->fontMetrics(), columnWidth(0))) {
            updateGeometries();
        }
    };
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, fitHeaders, Qt::QueuedConnection);
    connect(rows_, &QAbstractItemModel::modelReset, this, fitHeaders, Qt::QueuedConnection);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);

    // The table follows its newest row, unless the user has scrolled up to read.
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this, end = 0](int /*min*/, int max) mutable {
                if (verticalScrollBar()->value() >= std::exchange(end, max)) {
                    verticalScrollBar()->setValue(max);
                }
            });
}

DataTable BounceTable::table(bool selectedOnly) const {
    DataTable result{{tr("Bounce").toStdString()}, {}};
    for (const QString& header : rows_->currentHeaders()) {
        result.headers.push_back(header.toStdString());
    }
    result.columns.resize(result.headers.size());
    const QItemSelection selection = selectionModel()->selection();
    for (int index = 0; index < rows_->rowCount({}); ++index) {
        if (!selectedOnly || selection.isEmpty() || selection.contains(rows_->index(index, 0))) {
            const BounceRow& row = rows_->row(index);
            result.columns[0].push_back(static_cast<double>(row.number));
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                result.columns.at(column + 1).push_back(row.cells[column]);
            }
        }
    }
    return result;
}

void BounceTable::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    }
}

void BounceTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copyTable(this, table(true));
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace bouncelab
