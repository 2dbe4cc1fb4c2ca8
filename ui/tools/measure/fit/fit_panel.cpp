#include "ui/tools/measure/fit/fit_panel.h"

#include "ui/document/document.h"
#include "ui/tools/measure/fit/fit_report.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/style/phrase.h"
#include "ui_fit_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QScrollBar>

#include <algorithm>

namespace bouncelab {
namespace {

std::unique_ptr<Ui::FitPanel> formIn(QDockWidget& dock) {
    auto form = std::make_unique<Ui::FitPanel>();
    dock.setWidget(new QWidget);
    form->setupUi(dock.widget());
    return form;
}

/// Returns the rows' height.
int fitRowsToFont(QTableWidget& table) {
    const int height = table.fontMetrics().height() + 4;
    table.verticalHeader()->setMinimumSectionSize(height);
    table.verticalHeader()->setDefaultSectionSize(height);
    return height;
}

} // namespace

FitPanel::FitPanel(Document& document, QWidget* parent)
    : Panel(QStringLiteral("fitPanel"), tr("Fit"), parent), document_(document), form_(formIn(*this)),
      fields_(*widget(), fitOptions(), [this] { editOptions(); }),
      copy_(newAction(this, {"copyResults", tr("&Copy the Results"), "copy", {QKeySequence::Copy}},
                      [this] { copyResults(); })) {
    copy_->setShortcutContext(Qt::WidgetShortcut);
    addTitleButton(copy_);
    QTableWidget& results = *form_->results;
    results.addAction(copy_);
    results.setContextMenuPolicy(Qt::ActionsContextMenu);
    const int rowHeight = fitRowsToFont(results);
    results.installEventFilter(this);
    form_->findings->installEventFilter(this);
    form_->findings->setMinimumSize(fontMetrics().horizontalAdvance(u'0') * 28,
                                    7 * rowHeight + 2 * results.frameWidth());
    connect(form_->apply, &QPushButton::clicked, this, &FitPanel::applyRequested);
    connect(&document, &Document::changed, this, &FitPanel::followDocument);
    display(nullptr, {});
    followDocument();
}

FitPanel::~FitPanel() = default;

void FitPanel::addButton(QAction* action, const QString& text) {
    auto* button = new QPushButton(text);
    button->setToolTip(action->toolTip());
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::changed, button, [=] { button->setVisible(action->isVisible()); });
    form_->buttons->insertWidget(1, button);
    setTabOrder(form_->apply, button);
}

bool FitPanel::eventFilter(QObject* watched, QEvent* event) {
    if (watched == form_->results && event->type() == QEvent::FontChange) {
        fitRowsToFont(*form_->results);
        shareRoom();
    } else if (watched == form_->findings && event->type() == QEvent::Resize) {
        shareRoom();
    }
    return Panel::eventFilter(watched, event);
}

void FitPanel::shareRoom() {
    QTableWidget& table = *form_->results;
    if (table.rowCount() > 0) { // during a fit, the columns stay as they were
        table.resizeColumnsToContents();
    }
    const int frame = 2 * table.frameWidth();
    const int wide =
        table.horizontalHeader()->length() + table.verticalScrollBar()->sizeHint().width() + frame;
    const int high =
        std::max(table.verticalHeader()->length(), table.verticalHeader()->defaultSectionSize()) + frame;
    const bool beside = form_->findings->width() >= wide + table.fontMetrics().horizontalAdvance(u'0') * 26;
    form_->halves->setDirection(beside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    table.setMaximumSize(beside ? wide : QWIDGETSIZE_MAX, beside ? QWIDGETSIZE_MAX : high);

    // The numbers go under the choices sooner than squeeze them.
    form_->controls->activate(); // or the rows would not yet know which fields are offered
    const int choices = form_->choiceRow->sizeHint().width();
    const int numbers = form_->numberRow->sizeHint().width();
    const bool oneRow = form_->findings->width() >= choices + form_->controls->spacing() + numbers;
    form_->controls->setDirection(oneRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    form_->optionRows->setMinimumWidth(std::max(choices, form_->numberRow->minimumSize().width()));
}

void FitPanel::followDocument() {
    const Scenario& scenario = document_.scenario();
    const Parameters options = withoutAlignment(scenario.fit);
    if (measurementOf(scenario) == measurement_ && options == options_) {
        return;
    }
    measurement_ = measurementOf(scenario);
    options_ = options;
    fitter_.cancel();
    fields_.display(options_);
    display(nullptr, measurement_ ? tr("Fitting…") : QString());
    if (!measurement_) {
        return;
    }
    setHeading(tr("Fit to %1").arg(QString::fromStdString(measurement_->name).simplified().left(80)));
    const std::string& model = measurement_->readings.model();
    fields_.offer(keys::fit::drag, model == "floor");
    fields_.offer(keys::fit::restitution, model != "spring" && model != "falls");
    fields_.offer(keys::fit::floor,
                  (model == "floor" || isKeptByHand(model)) &&
                      measurement_->readings.source.kind != Source::Kind::Film &&
                      (measurement_->readings.missingScale.empty() ||
                       options.value(keys::fit::floor) != options.spec(keys::fit::floor).fallback));
    fields_.offer(keys::fit::gravity,
                  model == "flights" || (model == "impacts" && options.number(keys::fit::dropHeight) == 0));
    fields_.offer(keys::fit::dropHeight, model == "impacts");
    shareRoom();
    fitter_.start([this, data = measurement_, options] {
        std::shared_ptr<const FitResult> result;
        QString message;
        try {
            result = std::make_shared<const FitResult>(fitReadings(data->readings, options));
            message = reportOf(*result);
        } catch (const OpenQuestion& question) {
            const Parameters reading(readingOptions());
            const ParameterSpec* option = reading.find(question.option());
            message = option == nullptr || data->readings.source.kind != Source::Kind::Table
                          ? asSentence(question.what())
                          : tr("%1\nUnder “Columns and Units”, check “%2”.")
                                .arg(asSentence(question.what()), translated(option->label));
        } catch (const std::exception& error) {
            message = asSentence(causeOf(error).toStdString());
            if (!data->readings.objection.empty()) {
                message += u'\n' + tr("Settle it under “Columns and Units”.");
            } else if (data->readings.source.kind == Source::Kind::Film) {
                message +=
                    u'\n' + tr("Check the track in the Film panel, and point out the ball there if need be.");
            }
        }
        return [this, result, message] { display(result, message); };
    });
}

void FitPanel::editOptions() {
    try {
        document_.edit(&Scenario::fit, fields_.applied(document_.scenario().fit));
    } catch (const InputError& error) {
        announce(this, asSentence(error.what()));
    }
}

void FitPanel::display(std::shared_ptr<const FitResult> result, const QString& message) {
    result_ = std::move(result);
    showRemarks(*form_->remarks, message);
    form_->apply->setEnabled(result_ != nullptr);
    copy_->setEnabled(result_ != nullptr);
    form_->unmatched->setVisible(result_ && !result_->unmatched.empty());
    QTableWidget& table = *form_->results;
    table.setRowCount(result_ ? static_cast<int>(result_->estimates.size()) : 0);
    for (int row = 0; row < table.rowCount(); ++row) {
        const Estimate& estimate = result_->estimates[row];
        table.setItem(row, 0, new QTableWidgetItem(QString::fromStdString(estimate.label)));
        table.setItem(row, 1, new QTableWidgetItem(valueText(estimate)));
        table.setRowHidden(row, !isWorthShowing(estimate, *result_));
    }
    if (result_) {
        QFont bold; // of no size of its own, so that it follows the table's
        bold.setBold(true);
        table.item(0, 0)->setFont(bold);
        table.item(0, 1)->setFont(bold);
    }
    shareRoom();
    emit resultChanged();
}

void FitPanel::copyResults() {
    QApplication::clipboard()->setText(resultCells(*result_, measurement_->name));
    announce(this, tr("Copied the results."));
}

} // namespace bouncelab
