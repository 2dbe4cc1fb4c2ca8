#include "ui/tools/measure/import/import_dialog.h"

#include "ui/tools/measure/fit/measure_charts.h"
#include "ui/views/charts/chart_view.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/messages.h"
#include "ui_import_dialog.h"

#include <QHeaderView>
#include <QPushButton>

#include <cmath>

namespace bouncelab {
namespace {

constexpr int mostRowsShown = 200;
constexpr int mostColumnsShown = 40;
constexpr std::size_t mostBytesReadAtOnce = 32U << 10U; // a larger table is read on another thread

std::unique_ptr<Ui::ImportDialog> formOn(QDialog* dialog) {
    auto form = std::make_unique<Ui::ImportDialog>();
    form->setupUi(dialog);
    return form;
}

QString titleOf(const Table& table, std::size_t column) {
    const QString label = QString::fromStdString(table.columns[column].label).simplified().left(40);
    return label.isEmpty() ? ImportDialog::tr("Column %1").arg(column + 1) : label;
}

ImportPreview previewOf(const std::string& name, const std::string& text, const Parameters& options) {
    ImportPreview preview;
    try {
        preview.table = std::make_shared<const Table>(readTable(text, options));
        Measurement read{name, text, options, takeReadings(*preview.table, options)};
        if (!read.readings.objection.empty()) {
            throw InputError(read.readings.objection);
        }
        // The guess is in plain view here, whereas a script must ask for a spring's other values.
        if (options.text(keys::reading::model) == "auto" && modelShownBy(read.readings) == "spring") {
            read.options.set(keys::reading::model, std::string("spring"));
            read.readings = takeReadings(*preview.table, read.options);
        }
        preview.measurement = std::make_shared<const Measurement>(std::move(read));
    } catch (const OpenQuestion& question) {
        preview.problem = asSentence(question.what());
        preview.openOption = question.option();
    } catch (const std::exception& error) {
        preview.problem = asSentence(causeOf(error).toStdString());
    }
    return preview;
}

} // namespace

ImportDialog::ImportDialog(std::string name, std::string text, const Parameters& options, QWidget* parent)
    : QDialog(parent), form_(formOn(this)), fields_(*this, readingOptions(), [this] { read(); }),
      plot_(new ChartView([this] {
          return measurement_ ? readingsChart(measurement_->readings)
                              : ChartSpec{.note = tr("Nothing to plot yet")};
      })),
      name_(std::move(name)), text_(std::move(text)) {
    setWindowTitle(tr("Import Measurements: %1").arg(QString::fromStdString(name_).left(80).remove(u'*')));
    plot_->setAccessibleName(tr("Plot of the data as they are read"));
    form_->previews->addWidget(plot_, 1);
    form_->buttons->button(QDialogButtonBox::Ok)->setText(tr("&Import and Fit"));
    form_->buttons->button(QDialogButtonBox::Ok)->setDefault(true);
    form_->table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    for (QComboBox* box : {form_->time_column, form_->height_column}) {
        const QSignalBlocker quiet(box);
        box->addItem(tr("Automatic"), QStringLiteral(""));
    }
    connect(form_->buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(form_->buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);
    fields_.display(options);
    read();
}

ImportDialog::~ImportDialog() = default;

void ImportDialog::accept() {
    read(); // a number may be half typed
    acceptWhenRead_ = !measurement_;
    if (measurement_) {
        QDialog::accept();
    }
}

void ImportDialog::read() {
    Parameters options(readingOptions());
    try {
        options = fields_.applied(options);
    } catch (const InputError& error) {
        reader_.cancel();
        asked_.reset();
        display({.problem = asSentence(error.what())});
        return;
    }
    if (text_.size() <= mostBytesReadAtOnce) {
        display(previewOf(name_, text_, options));
    } else if (options != asked_) {
        readInBackground(options);
    }
}

void ImportDialog::readInBackground(const Parameters& options) {
    asked_ = options;
    acceptWhenRead_ = false;
    display({});
    form_->remarks->setPlainText(tr("Reading…"));
    reader_.start([this, name = name_, text = text_, options] {
        return [this, preview = previewOf(name, text, options)] {
            display(preview);
            if (acceptWhenRead_ && measurement_) {
                QDialog::accept();
            }
        };
    });
}

void ImportDialog::display(const ImportPreview& preview) {
    measurement_ = preview.measurement;
    if (preview.table) {
        listColumns(*preview.table);
    }
    const KeyName open = preview.openOption;
    form_->problem->setText(open.empty() ? preview.problem
                                         : tr("%1 Set “%2”.").arg(preview.problem, fields_.labelOf(open)));
    form_->problem->setVisible(!preview.problem.isEmpty());
    // Not while the user is stepping through a list, whose next entry may settle it.
    if (!open.empty() && qobject_cast<QComboBox*>(focusWidget()) == nullptr) {
        fields_.field(open)->setFocus();
    }
    showRows(preview.table.get());
    showGuesses();
    plot_->resetZoom();
    plot_->invalidate();
}

void ImportDialog::listColumns(const Table& table) {
    for (QComboBox* box : {form_->time_column, form_->height_column}) {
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

void ImportDialog::showRows(const Table* table) {
    QTableWidget& view = *form_->table;
    view.clear();
    if (table == nullptr) {
        // The text itself, so that the line in the message can be found.
        const QStringList lines =
            QString::fromStdString(text_.substr(0, 1U << 16U)).split(u'\n').mid(0, mostRowsShown);
        view.setColumnCount(1);
        view.setRowCount(static_cast<int>(lines.size()));
        view.setHorizontalHeaderLabels({tr("Text")});
        for (int row = 0; row < view.rowCount(); ++row) {
            view.setItem(row, 0, new QTableWidgetItem(lines[row].left(200).trimmed()));
        }
        view.resizeColumnsToContents();
        return;
    }
    view.setColumnCount(std::min(static_cast<int>(table->columns.size()), mostColumnsShown));
    view.setRowCount(std::min(static_cast<int>(table->lines.size()), mostRowsShown));
    for (int row = 0; row < view.rowCount(); ++row) {
        view.setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(table->lines[row])));
    }
    for (int column = 0; column < view.columnCount(); ++column) {
        const auto holds = [&](TextKey key) {
            return measurement_ && measurement_->readings.settled.text(key) == std::to_string(column + 1);
        };
        const QString role = holds(keys::reading::timeColumn)     ? tr("Time")
                             : holds(keys::reading::heightColumn) ? tr("Height")
                                                                  : QString();
        view.setHorizontalHeaderItem(column, new QTableWidgetItem(titleOf(*table, column) + u'\n' + role));
        QFont font = view.font();
        font.setBold(!role.isEmpty());
        view.horizontalHeaderItem(column)->setFont(font);
        for (int row = 0; row < view.rowCount(); ++row) {
            const double value = table->columns[column].values[row];
            auto* item = new QTableWidgetItem(std::isnan(value) ? QString() : displayNumber(value, 6));
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            view.setItem(row, column, item);
        }
    }
    view.resizeColumnsToContents();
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
    const bool impacts = measurement_ && measurement_->readings.model() == "impacts";
    for (QWidget* field :
         std::initializer_list<QWidget*>{form_->height_unit, form_->pixels_per_metre, form_->direction}) {
        field->setEnabled(!impacts);
    }
    form_->remarks->clear();
    if (measurement_) {
        const Readings& readings = measurement_->readings;
        const QString summary = impacts ? tr("%1 impacts from %2 to %3.") : tr("%1 points from %2 to %3.");
        const auto timeOf = [&](Point point) {
            return (displayNumber(point.x) + u' ' + QString::fromStdString(readings.timeUnit())).trimmed();
        };
        showRemarks(*form_->remarks,
                    summary.arg(readings.points.size())
                            .arg(timeOf(readings.points.front()), timeOf(readings.points.back())) +
                        u'\n' + remarksText(readings.remarks, true));
    }
}

} // namespace bouncelab
