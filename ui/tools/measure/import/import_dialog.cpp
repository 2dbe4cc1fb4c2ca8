#include "ui/tools/measure/import/import_dialog.h"

#include "ui/tools/measure/fit/measure_charts.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/views/charts/chart_view.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/screen_fit.h"
#include "ui_import_dialog.h"

#include <QHeaderView>
#include <QPushButton>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr int mostRowsShown = 200;
constexpr int mostColumnsShown = 40;
constexpr std::size_t mostBytesReadAtOnce = 32U << 10U; // a larger table is read on another thread

std::unique_ptr<Ui::ImportDialog> formOn(QDialog* dialog) {
    auto form = std::make_unique<Ui::ImportDialog>();
    form->setupUi(dialog);
    resizeWithinScreen(*dialog, dialog->size());
    return form;
}

QString titleOf(const Table& table, std::size_t column) {
    const QString label = QString::fromStdString(table.columns[column].label).simplified().left(40);
    return label.isEmpty() ? ImportDialog::tr("Column %1").arg(column + 1) : label;
}

/// "Time", "Height" and the like; empty for a column that is not used.
QString roleOf(const Readings& readings, std::size_t column) {
    const auto holds = [&](TextKey key) { return readings.settled.text(key) == std::to_string(column + 1); };
    const std::string& model = readings.model();
    const bool value = std::ranges::count(readings.valueColumns, column) > 0;
    if (holds(keys::reading::dropColumn)) {
        return ImportDialog::tr("Drop");
    }
    if (holds(keys::reading::timeColumn) || (value && (isTimedByHand(model) || model == "impacts"))) {
        return model == "peaks" ? ImportDialog::tr("Bounce") : ImportDialog::tr("Time");
    }
    if (!value && !holds(keys::reading::heightColumn)) {
        return {};
    }
    return readings.acceleration ? ImportDialog::tr("Acceleration")
           : model == "rebounds" ? ImportDialog::tr("Rebound")
                                 : ImportDialog::tr("Height");
}

QString extentOf(const Readings& readings) {
    const auto withUnit = [unit = isKeptByHand(readings.model()) ? readings.heightUnit()
                                                                 : readings.timeUnit()](Point point) {
        return (displayNumber(point.x) + u' ' + QString::fromStdString(unit)).trimmed();
    };
    const std::vector<Point>& points = readings.points;
    if (readings.model() == "peaks") {
        return ImportDialog::tr("%1 peaks of the bounces %2 to %3.")
            .arg(points.size())
            .arg(points.front().x)
            .arg(points.back().x);
    }
    return (isKeptByHand(readings.model())  ? ImportDialog::tr("%1 drops from heights of %2 to %3.")
            : readings.model() == "impacts" ? ImportDialog::tr("%1 impacts from %2 to %3.")
                                            : ImportDialog::tr("%1 points from %2 to %3."))
        .arg(points.size())
        .arg(withUnit(points.front()), withUnit(points.back()));
}

} // namespace

ImportDialog::ImportDialog(std::string name, std::vector<Worksheet> sheets, const Parameters& options,
                           QWidget* parent)
    : QDialog(parent), form_(formOn(this)), fields_(*this, readingOptions(), [this] { read(); }),
      plot_(new ChartView([this] {
          return measurement_ ? readingsChart(measurement_->readings)
                              : ChartSpec{.note = tr("Nothing to plot yet")};
      })),
      name_(std::move(name)), sheets_(std::make_shared<const std::vector<Worksheet>>(std::move(sheets))),
      options_(options) {
    setWindowTitle(tr("Import Measurements: %1").arg(QString::fromStdString(name_).left(80).remove(u'*')));
    plot_->setAccessibleName(tr("Plot of the data as they are read"));
    form_->previews->addWidget(plot_, 1);
    form_->buttons->button(QDialogButtonBox::Ok)->setText(tr("&Import and Fit"));
    form_->buttons->button(QDialogButtonBox::Ok)->setDefault(true);
    form_->table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    for (QComboBox* box : {form_->sheet, form_->drop_column, form_->time_column, form_->height_column}) {
        const QSignalBlocker quiet(box);
        box->addItem(tr("Automatic"), QStringLiteral(""));
    }
    for (const Worksheet& sheet : *sheets_) {
        if (const QString title = QString::fromStdString(sheet.name); !title.isEmpty()) {
            form_->sheet->addItem(title.simplified().left(60), title);
        }
    }
    // A number is read only once it is entered, and what is being typed may settle the problem.
    for (const QLineEdit* field : findChildren<QLineEdit*>()) {
        connect(field, &QLineEdit::textEdited, this,
                [this] { form_->buttons->button(QDialogButtonBox::Ok)->setEnabled(true); });
    }
    connect(form_->buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(form_->buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);
    fields_.display(options);
    read();
}

ImportDialog::~ImportDialog() = default;

void ImportDialog::accept() {
    read(); // a number may be half typed
    acceptWhenRead_ = !settled_;
    if (settled_) {
        QDialog::accept();
    }
}

void ImportDialog::read() {
    try {
        options_ = fields_.applied(options_);
    } catch (const InputError& error) {
        reader_.cancel();
        asked_.reset();
        display(
            {.sheet = sheets_->size() == 1 ? sheets_->data() : nullptr, .problem = asSentence(error.what())});
        return;
    }
    std::size_t bytes = 0;
    for (const Worksheet& sheet : *sheets_) {
        bytes += sheet.bytes.size();
    }
    if (bytes <= mostBytesReadAtOnce) {
        display(previewOf(name_, *sheets_, options_));
    } else if (options_ != asked_) {
        readInBackground(options_);
    }
}

void ImportDialog::readInBackground(const Parameters& options) {
    asked_ = options;
    acceptWhenRead_ = false;
    display({});
    form_->remarks->setPlainText(tr("Reading…"));
    reader_.start([this, name = name_, sheets = sheets_, options] {
        return [this, preview = previewOf(name, *sheets, options)] {
            display(preview);
            if (acceptWhenRead_ && settled_) {
                QDialog::accept();
            }
        };
    });
}

void ImportDialog::display(const ImportPreview& preview) {
    measurement_ = preview.measurement;
    settled_ = measurement_ && preview.problem.isEmpty();
    offerFields(preview);
    if (preview.table) {
        listColumns(*preview.table);
    }
    const KeyName open = preview.openOption;
    const auto* choice = open.empty() ? nullptr : qobject_cast<QComboBox*>(fields_.field(open));
    QStringList answers;
    for (const QString& answer : choice != nullptr ? preview.answers : QStringList()) {
        answers << tr("“%1”").arg(choice->itemText(choice->findData(answer)));
    }
    form_->problem->setText(
        open.empty() ? preview.problem
        : answers.isEmpty()
            ? tr("%1 Set “%2”.").arg(preview.problem, fields_.labelOf(open))
            : tr("%1 Set “%2” to %3.").arg(preview.problem, fields_.labelOf(open), answers.join(tr(" or "))));
    form_->buttons->button(QDialogButtonBox::Ok)->setEnabled(preview.problem.isEmpty());
    form_->problem->setVisible(!preview.problem.isEmpty());
    // Not while the user is stepping through a list, whose next entry may settle it.
    if (!open.empty() && qobject_cast<QComboBox*>(focusWidget()) == nullptr) {
        fields_.field(open)->setFocus();
    }
    if (preview.table) {
        showRows(*preview.table);
    } else {
        showText(preview.sheet);
    }
    showGuesses();
    plot_->resetZoom();
    plot_->invalidate();
}

void ImportDialog::listColumns(const Table& table) {
    for (QComboBox* box : {form_->drop_column, form_->time_column, form_->height_column}) {
        const QSignalBlocker quiet(box);
        const QVariant chosen = box->currentData();
        box->model()->removeRows(1, box->count() - 1);
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            box->addItem(titleOf(table, i), QString::number(i + 1));
        }
        if (box->findData(chosen) < 0) {
            box->addItem(chosen.toString(), chosen);
        }
        box->setCurrentIndex(box->findData(chosen));
    }
}

/// So that the line in a message can be found.
void ImportDialog::showText(const Worksheet* sheet) {
    QTableWidget& view = *form_->table;
    view.clear();
    const QStringList lines = sheet == nullptr ? QStringList()
                                               : QString::fromStdString(sheet->bytes.substr(0, 1U << 16U))
                                                     .remove(QChar())
                                                     .split(u'\n')
                                                     .mid(0, mostRowsShown);
    view.setColumnCount(sheet == nullptr ? 0 : 1);
    view.setRowCount(static_cast<int>(lines.size()));
    view.setHorizontalHeaderLabels({tr("Text")});
    for (int row = 0; row < view.rowCount(); ++row) {
        view.setItem(row, 0, new QTableWidgetItem(lines[row].left(200).trimmed()));
    }
    view.resizeColumnsToContents();
}

void ImportDialog::showRows(const Table& table) {
    QTableWidget& view = *form_->table;
    view.clear();
    view.setColumnCount(std::min(static_cast<int>(table.columns.size()), mostColumnsShown));
    view.setRowCount(std::min(static_cast<int>(table.lines.size()), mostRowsShown));
    for (int row = 0; row < view.rowCount(); ++row) {
        view.setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(table.lines[row])));
    }
    for (int column = 0; column < view.columnCount(); ++column) {
        const QString role = measurement_ ? roleOf(measurement_->readings, column) : QString();
        view.setHorizontalHeaderItem(column, new QTableWidgetItem(titleOf(table, column) + u'\n' + role));
        QFont font = view.font();
        font.setBold(!role.isEmpty());
        view.horizontalHeaderItem(column)->setFont(font);
        for (int row = 0; row < view.rowCount(); ++row) {
            const double value = table.columns[column].values[row];
            auto* item = new QTableWidgetItem(std::isnan(value) ? QString() : displayNumber(value, 6));
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            view.setItem(row, column, item);
        }
    }
    view.resizeColumnsToContents();
}

void ImportDialog::offerFields(const ImportPreview& preview) {
    const Parameters& settled = measurement_ ? measurement_->readings.settled : options_;
    const bool accelerations = measurement_ && measurement_->readings.acceleration;
    const std::string& model = settled.text(keys::reading::model);
    // While a table is being read, or a number is half typed, the fields stay where they are.
    if (!preview.table && preview.openOption.empty() && isVisible()) {
        return;
    }
    // A workbook has cells, and no text to split. Only a number typed as text leaves its mark in doubt.
    const bool isZip = QString::fromStdString(name_).endsWith(QStringLiteral(".zip"), Qt::CaseInsensitive);
    const bool hasCells = !isZip && !sheets_->front().name.empty();
    const bool doubtsMark =
        measurement_ && std::ranges::any_of(measurement_->readings.remarks, [](const Remark& remark) {
            return remark.option == keys::reading::decimal;
        });
    for (const ParameterSpec& spec : readingOptions()) {
        const KeyName key(spec.key);
        const bool needsText =
            key == keys::reading::separator || (key == keys::reading::decimal && !doubtsMark);
        if (QWidget* field = fields_.field(spec.key)) {
            const bool applies = preview.openOption != keys::reading::sheet &&
                                 appliesTo(key, settled, accelerations) && !(hasCells && needsText);
            form_->options->setRowVisible(field, key == keys::reading::sheet
                                                     ? sheets_->size() > 1
                                                     : applies || key == preview.openOption ||
                                                           options_.value(spec.key) != spec.fallback);
            QFont bold; // of no size of its own, so that it follows the dialog's
            bold.setBold(key == preview.openOption);
            form_->options->labelForField(field)->setFont(bold);
        }
    }
    form_->time_columnLabel->setText(model == "peaks" ? tr("&Bounce column") : tr("&Time column"));
    form_->height_columnLabel->setText(accelerations         ? tr("&Axis column")
                                       : model == "rebounds" ? tr("Re&bound column")
                                                             : tr("&Height column"));
}

void ImportDialog::showGuesses() {
    for (const ParameterSpec& spec : readingOptions()) {
        if (auto* box = qobject_cast<QComboBox*>(fields_.field(spec.key))) {
            const int guess =
                measurement_ && box->currentIndex() == 0
                    ? box->findData(QString::fromStdString(measurement_->readings.settled.text(spec.key)))
                    : 0;
            box->setItemText(0, guess > 0 ? tr("%1 (guess)").arg(box->itemText(guess)) : tr("Automatic"));
        }
    }
    form_->remarks->clear();
    if (measurement_) {
        const Readings& readings = measurement_->readings;
        showRemarks(*form_->remarks, extentOf(readings) + u'\n' + remarksText(readings.remarks, true));
    }
}

} // namespace bouncelab
