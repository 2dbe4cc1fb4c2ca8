#include "ui/measure/measure_menu.h"

#include "core/io/files.h"
#include "core/measure/rows.h"
#include "ui/document/document.h"
#include "ui/export/file_dialogs.h"
#include "ui/export/messages.h"
#include "ui/measure/fit_panel.h"
#include "ui/measure/import_dialog.h"
#include "ui/measure/measure_charts.h"
#include "ui/window/actions.h"
#include "ui/window/chart_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMainWindow>
#include <QMimeData>
#include <QRegularExpression>

namespace bouncelab {

MeasureMenu::MeasureMenu(QMainWindow& window, Document& document, std::function<bool()> mayDiscard)
    : QMenu(tr("&Measure"), &window), window_(window), document_(document),
      mayDiscard_(std::move(mayDiscard)), fit_(new FitPanel(document, &window)) {
    const auto residuals = [this] {
        const auto& measurement = document_.scenario().measurement;
        return fit_->result() && measurement
                   ? residualChart(*fit_->result(), QString::fromStdString(measurement->name))
                   : ChartSpec();
    };
    residuals_ = new ChartPanel(QStringLiteral("residualPanel"), tr("Residuals"), residuals, &window);

    addAction(newAction(this, {"importData", tr("&Import Data…"), "measure", {Qt::CTRL | Qt::Key_I}}, [this] {
        const QString path = askWhatToOpen(&window_, tr("Import Measurements"),
                                           {tr("Tables (*.csv *.tsv *.txt *.dat)"), tr("All files (*)")});
        if (!path.isEmpty()) {
            importFile(path);
        }
    }));
    addAction(newAction(this, {"pasteData", tr("&Paste Data…"), nullptr, {QKeySequence::Paste}},
                        [this] { paste(); }));
    addSamples();
    addSeparator();
    QAction* reread = newAction(
        this, {"rereadData", tr("&Columns and Units…"), nullptr, {}, tr("Change how the data are read")},
        [this] {
            const Scenario scenario = document_.scenario();
            preview(scenario.measurement->name, scenario.measurement->text, scenario.measurement->options,
                    scenario.fit);
        });
    QAction* apply = newAction(this, {"applyFit", tr("&Use Fitted Values")}, [this] { applyFit(); });
    needingData_ = {reread, fit_->toggleViewAction(), residuals_->toggleViewAction(),
                    newAction(this, {"removeData", tr("&Remove the Data")},
                              [this] { attach(nullptr, Parameters(fitOptions())); })};
    addAction(apply);
    addActions(needingData_);
    apply->setEnabled(false);
    fit_->toggleViewAction()->setText(tr("&Fit"));
    fit_->addButton(reread);

    connect(fit_, &FitPanel::applyRequested, this, &MeasureMenu::applyFit);
    connect(fit_, &FitPanel::resultChanged, this, [this, apply] {
        apply->setEnabled(fit_->result() != nullptr);
        residuals_->view().resetZoom();
        residuals_->view().invalidate();
    });
    connect(&document, &Document::changed, this, &MeasureMenu::followDocument);
    connect(&document, &Document::replaced, this, [this] { startedAsFit_ = false; });
    arrange();
}

void MeasureMenu::addSamples() {
    QMenu* samples = addMenu(tr("&Simulated Samples"));
    for (const auto& [file, text, model] :
         {std::tuple{"tennis-ball.csv", tr("&Tennis Ball on Video (simulated)"), "auto"},
          {"impact-times.csv", tr("&Impact Times from a Phone (simulated)"), "auto"},
          {"spring.csv", tr("&Mass on a Spring (simulated)"), "spring"}}) {
        const auto import = [this, name = std::string(file), kind = model] {
            importBytes(
                tr("%1 (simulated)").arg(QString::fromStdString(name)),
                [&] { return readFile(":/samples/" + name, mostTableBytes); }, kind);
        };
        samples->addAction(newAction(this, {file, text}, import));
    }
}

bool MeasureMenu::isDataFile(const QString& path) {
    static const QStringList suffixes{"csv", "tsv", "txt", "dat"};
    // With its colon or a comment, since a table may have a column of that name. The zeros are those of
    // UTF-16.
    static const QRegularExpression formatKey(QStringLiteral(R"("format"\s*[:/])"));
    QFile file(path);
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) &&
           !(QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
             QString::fromLatin1(file.read(mostTableBytes).replace('\0', "")).contains(formatKey));
}

bool MeasureMenu::importFile(const QString& path) {
    return importBytes(QFileInfo(path).fileName(),
                       [&] { return readFile(path.toStdString(), mostTableBytes); });
}

void MeasureMenu::paste() {
    const QMimeData* content = QApplication::clipboard()->mimeData();
    if (content != nullptr && content->urls().size() == 1 && content->urls().front().isLocalFile()) {
        importFile(content->urls().front().toLocalFile());
    } else if (const QString text = QApplication::clipboard()->text(); !text.trimmed().isEmpty()) {
        importBytes(tr("pasted data"), [&] { return text.toStdString(); });
    } else {
        announce(&window_, tr("There is nothing to paste. Copy the times and heights first."));
    }
}

bool MeasureMenu::importBytes(const QString& name, const std::function<std::string()>& bytes,
                              const char* model) {
    std::string text;
    if (!attempt(&window_, tr("“%1” was not imported.").arg(name), [&] { text = tableText(bytes()); })) {
        return false;
    }
    const char* usual = document_.scenario().model->info().name == "spring" ? "spring" : "auto";
    return preview(name.toStdString(), text,
                   Parameters(readingOptions()).with("model", std::string(model != nullptr ? model : usual)),
                   Parameters(fitOptions()));
}

bool MeasureMenu::preview(const std::string& name, const std::string& text, const Parameters& options,
                          const Parameters& fit) {
    ImportDialog dialog(name, text, options, &window_);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    if (accepted) {
        attach(dialog.measurement(), fit);
    }
    return accepted;
}

void MeasureMenu::attach(std::shared_ptr<const Measurement> measurement, const Parameters& fit) {
    // Until a fit lines them up, the points start with the simulation, whatever their clock says.
    Parameters aligned = fit.with("height_origin", 0.0)
                             .with("time_origin", measurement ? measurement->readings.points.front().x : 0.0);
    document_.setView("chart_height", true);
    document_.editBySwapping(dataEditName(), [data = std::move(measurement),
                                              options = std::move(aligned)](Scenario& scenario) mutable {
        std::swap(scenario.measurement, data);
        std::swap(scenario.fit, options);
    });
}

QString MeasureMenu::dataEditName() {
    return tr("Measured data");
}

bool MeasureMenu::onlyDataAreUnsaved() const {
    const QUndoStack& edits = document_.undoStack();
    const int saved = edits.cleanIndex() < 0 && startedAsFit_ ? 0 : edits.cleanIndex();
    bool only = saved >= 0 && saved <= edits.index();
    for (int edit = saved; only && edit < edits.index(); ++edit) {
        only = edits.text(edit) == dataEditName();
    }
    return only;
}

void MeasureMenu::applyFit() {
    std::optional<Scenario> fitted;
    if (!fit_->result() || !attempt(&window_, tr("The simulation cannot take the fitted values."), [&] {
            fitted = fittedScenario(document_.scenario(), *fit_->result());
        })) {
        return;
    }
    QUndoStack& edits = document_.undoStack();
    if (fitted->model != document_.scenario().model) {
        // The data move to the new scenario, so they alone are no reason to ask.
        if (onlyDataAreUnsaved() || mayDiscard_()) {
            document_.replace(*fitted);
            edits.resetClean();
            startedAsFit_ = true;
        }
    } else if (*fitted != document_.scenario()) {
        edits.beginMacro(tr("Fitted values"));
        for (const ScenarioPart part :
             {&Scenario::fit, &Scenario::about, &Scenario::parameters, &Scenario::view}) {
            document_.edit(part, (*fitted).*part);
        }
        edits.endMacro();
    }
}

QList<QAction*> MeasureMenu::exportActions() const {
    return residuals_->isHidden() ? QList<QAction*>() : QList{residuals_->exportMenu().menuAction()};
}

void MeasureMenu::arrange() {
    fit_->setFloating(false);
    residuals_->setFloating(false);
    window_.addDockWidget(Qt::BottomDockWidgetArea, fit_);
    window_.addDockWidget(Qt::RightDockWidgetArea, residuals_);
    fit_->hide();
    residuals_->hide();
    showPanels();
}

void MeasureMenu::followDocument() {
    if (document_.scenario().measurement != shown_) {
        showPanels();
    }
}

void MeasureMenu::showPanels() {
    shown_ = document_.scenario().measurement;
    for (QAction* action : needingData_) {
        action->setEnabled(shown_ != nullptr);
    }
    const bool opening = shown_ && fit_->isHidden();
    for (Panel* panel : std::array<Panel*, 2>{fit_, residuals_}) {
        if (shown_) {
            panel->open();
        } else {
            panel->hide();
        }
    }
    if (opening) {
        window_.resizeDocks({fit_}, {fit_->minimumSizeHint().height()}, Qt::Vertical);
    }
}

} // namespace bouncelab
