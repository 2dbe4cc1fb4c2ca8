#include "ui/tools/measure/class/class_window.h"

#include "core/import/class_table.h"
#include "ui/document/document.h"
#include "ui/export/table_export.h"
#include "ui/tools/measure/class/class_chart.h"
#include "ui/tools/measure/class/class_exports.h"
#include "ui/tools/measure/class/class_list.h"
#include "ui/tools/measure/fit/attaching.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/views/charts/chart_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/slow_work.h"
#include "ui/widgets/style/phrase.h"

#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QPointer>
#include <QShortcut>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>

#include <algorithm>

namespace bouncelab {

ClassWindow::ClassWindow(std::vector<ClassRow> rows, QStringList skipped, Document& document, Import import,
                         QWidget& mainWindow)
    : QMainWindow(&mainWindow), rows_(std::move(rows)), skipped_(std::move(skipped)), document_(document),
      import_(std::move(import)), list_(new ClassList), remarks_(new QPlainTextEdit),
      quantity_(new QComboBox), chart_(new ChartView([this] { return chart(); })) {
    setObjectName(QStringLiteral("classWindow"));
    setWindowTitle(tr("Class"));
    setAttribute(Qt::WA_DeleteOnClose);
    setContextMenuPolicy(Qt::NoContextMenu);
    addTools();
    layOut();
    showRows();
    list_->setCurrentCell(0, 0);
    showRemarksOfLine();

    connect(list_, &QTableWidget::currentCellChanged, this, &ClassWindow::showRemarksOfLine);
    connect(list_, &QTableWidget::cellActivated, this, &ClassWindow::openCurrent);
    connect(list_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        rows_.at(item->row() - 1).counts = item->checkState() == Qt::Checked;
        showRows();
    });
    connect(list_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &ClassWindow::sortBy);
    connect(quantity_, &QComboBox::currentIndexChanged, this, [this] {
        chart_->resetZoom();
        chart_->refresh();
    });
    connect(&document_, &Document::changed, this, &ClassWindow::followDocument);
    connect(new QShortcut(QKeySequence::Close, this), &QShortcut::activated, this, &QWidget::close);
}

void ClassWindow::addTools() {
    open_ =
        newAction(this, {"openFileOfClass", tr("&Open"), "open", {}, tr("Show this file in the main window")},
                  [this] { openCurrent(); });
    exportChart_ = newAction(this, {"exportClassChart", tr("&Export Chart…"), "chart"},
                             [this] { exportClassChart(this, rows_, *chartedMean(), chart_->zoom()); });
    QAction* copy = newAction(this, {"copyClass", tr("&Copy Table"), "copy", {QKeySequence::Copy}}, [this] {
        QApplication::clipboard()->setText(QString::fromStdString(classCells(rows_, localDecimalMark())));
        announce(this, tr("Copied. Paste it into a spreadsheet."));
    });
    QAction* csv = newAction(this, {"saveClass", tr("&Save as CSV…"), "table", {QKeySequence::Save}},
                             [this] { saveClassTable(this, rows_); });
    QAction* reports = newAction(
        this, {"saveReports", tr("Save &Reports…"), "export", {}, tr("Write a page of PDF for each file")},
        [this] { saveClassReports(this, rows_); });
    QToolBar* bar = addToolBar(tr("Class"));
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addActions({open_, copy, csv, exportChart_, reports});
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addActions(bar->actions());
    chart_->setContextMenuPolicy(Qt::ActionsContextMenu);
    chart_->addAction(exportChart_);

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addWidget(quantity_);
    quantity_->setObjectName(QStringLiteral("quantity"));
    quantity_->setAccessibleName(tr("What the chart compares"));
    quantity_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
}

void ClassWindow::layOut() {
    constexpr QSize preferred(1300, 760);
    remarks_->setObjectName(QStringLiteral("classRemarks"));
    remarks_->setAccessibleName(tr("Remarks"));
    remarks_->setReadOnly(true);
    remarks_->setTabChangesFocus(true);
    chart_->setAccessibleName(tr("The class's chart"));
    auto* left = new QSplitter(Qt::Vertical);
    left->addWidget(list_);
    left->addWidget(remarks_);
    left->setSizes({800, 200});
    auto* both = new QSplitter;
    both->addWidget(left);
    both->addWidget(chart_);
    both->setSizes({6200, 3800});
    both->setChildrenCollapsible(false);
    setCentralWidget(both);
    statusBar();
    resizeWithinScreen(*this, preferred);
    list_->setFocus();
}

void ClassWindow::showRows() {
    const std::string_view charted = chartedMean() != nullptr ? chartedMean()->quantity.key : "";
    means_ = classMeans(rows_);
    list_->display(rows_, means_);
    const QSignalBlocker quiet(quantity_);
    quantity_->clear();
    for (const ClassMean& of : means_) {
        quantity_->addItem(tr("Chart: %1").arg(translated(of.quantity.label)));
        if (charted.empty() ? &of == mainMean(means_) : of.quantity.key == charted) {
            quantity_->setCurrentIndex(quantity_->count() - 1);
        }
    }
    quantity_->setEnabled(means_.size() > 1);
    exportChart_->setEnabled(!means_.empty());
    chart_->resetZoom();
    chart_->refresh();
    showRemarksOfLine();
}

void ClassWindow::showRemarksOfLine() {
    const ClassRow* row = currentFile();
    open_->setEnabled(row != nullptr);
    showRemarks(*remarks_, row != nullptr ? QString::fromStdString(row->file.name).simplified() + u'\n' +
                                                remarksOnRow(*row)
                                          : summary());
}

QString ClassWindow::summary() const {
    constexpr qsizetype mostNamed = 20;
    const auto fitted = std::ranges::count(rows_, nullptr, &ClassRow::failure);
    QStringList lines{
        tr("%1 of %2 files were fitted. Double-click one to open it, or take off its tick to leave it out of "
           "the mean.")
            .arg(fitted)
            .arg(rows_.size()),
        remarksText(remarksOn(rows_, means_))};
    if (!skipped_.isEmpty()) {
        lines << tr("Skipped, as no table, workbook, film or sound: %1%2")
                     .arg(skipped_.mid(0, mostNamed).join(QStringLiteral(", ")).simplified(),
                          skipped_.size() > mostNamed ? QStringLiteral(", …") : QString());
    }
    lines << tr("± is one standard error. Every value weighs the same, and the mean's error comes from their "
                "spread.");
    lines.removeAll({});
    return lines.join(u'\n');
}

const ClassMean* ClassWindow::chartedMean() const {
    return quantity_->currentIndex() < 0 ? nullptr : &means_.at(quantity_->currentIndex());
}

ChartSpec ClassWindow::chart() const {
    const ClassMean* mean = chartedMean();
    return mean != nullptr ? classChart(rows_, *mean) : ChartSpec{.note = tr("No file was fitted")};
}

ClassRow* ClassWindow::currentFile() {
    return list_->currentRow() < 1 ? nullptr : &rows_.at(list_->currentRow() - 1);
}

void ClassWindow::sortBy(int column, Qt::SortOrder order) {
    const std::string current = currentFile() != nullptr ? currentFile()->file.name : "";
    sortRows(rows_, means_, column, order);
    const auto moved = std::ranges::find(rows_, current, [](const ClassRow& row) { return row.file.name; });
    showRows();
    list_->setCurrentCell(moved == rows_.end() ? 0 : static_cast<int>(moved - rows_.begin()) + 1, 0);
}

void ClassWindow::openCurrent() {
    if (currentFile() == nullptr) {
        return;
    }
    const ClassRow row = *currentFile();
    const QPointer<ClassWindow> alive = this;
    std::shared_ptr<const Measurement> measured = row.kept;
    if (!row.failure && !measured && !attempt(this, tr("The file was not opened."), [&] {
            const SlowWork work(this, tr("Reading…"));
            aside([&] { measured = fitAgain(row).measurement; });
        })) {
        return;
    }
    followed_ = nullptr;
    parentWidget()->raise();
    parentWidget()->activateWindow();
    if (!row.failure) {
        attachData(document_, measured, row.options);
    } else if (!Import(import_)(QString::fromStdString(row.file.path)) || !alive) {
        return;
    }
    opened_ = row.file;
    followed_ = measurementOf(document_.scenario());
    followedOptions_ = withoutAlignment(document_.scenario().fit);
    if (row.failure) {
        refit();
    }
}

void ClassWindow::followDocument() {
    const auto measured = measurementOf(document_.scenario());
    const Parameters options = withoutAlignment(document_.scenario().fit);
    if (areOfOneFile(measured.get(), followed_.get()) &&
        (measured != followed_ || options != followedOptions_)) {
        followed_ = measured;
        followedOptions_ = options;
        refit();
    }
}

void ClassWindow::refit() {
    if (!followed_) {
        return;
    }
    refitter_.start([this, file = opened_, measured = followed_, options = followedOptions_] {
        return [this, fresh = rowFor(file, measured, options)] {
            ClassRow& row =
                *std::ranges::find(rows_, fresh.file.name, [](const ClassRow& one) { return one.file.name; });
            // A copy that is now read in another way, such as another run of the file, is one no longer.
            const bool same = !row.kept || row.kept->readings.points == fresh.kept->readings.points;
            const bool leftOut = !row.counts && !row.failure && (same || row.copyOf.empty());
            const std::string original = same ? row.copyOf : "";
            row = fresh;
            row.counts = row.counts && !leftOut;
            row.copyOf = original;
            showRows();
        };
    });
}

} // namespace bouncelab
