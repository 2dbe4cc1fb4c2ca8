#include "ui/tools/measure/measure_menu.h"

#include "core/import/data_files.h"
#include "core/measure/rows.h"
#include "ui/document/document.h"
#include "ui/document/document_files.h"
#include "ui/document/player.h"
#include "ui/document/presets.h"
#include "ui/tools/measure/film/film_panel.h"
#include "ui/tools/measure/film/recording_import.h"
#include "ui/tools/measure/fit/attaching.h"
#include "ui/tools/measure/fit/fit_panel.h"
#include "ui/tools/measure/fit/measure_charts.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/tools/measure/import/import_dialog.h"
#include "ui/tools/measure/sound/sound_panel.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/slow_work.h"
#include "ui/workbench/chart_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMainWindow>
#include <QMimeData>
#include <QRegularExpression>
#include <QUrl>

#include <algorithm>
#include <utility>

namespace bouncelab {
namespace {

/// The title and notes of a gallery's experiment describe its values, and not the fitted ones.
Scenario withoutGalleryWords(Scenario scenario) {
    for (const TextKey key : {keys::about::title, keys::about::notes}) {
        if (std::ranges::any_of(presets(), [&](const Preset& preset) {
                return preset.scenario.about.text(key) == scenario.about.text(key);
            })) {
            scenario.about.set(key, std::string());
        }
    }
    return scenario;
}

QString panelName(std::string_view chart) {
    return QString::fromLatin1(chart) + QStringLiteral("Panel");
}

QString patternsOf(std::initializer_list<DataKind> kinds) {
    QStringList patterns;
    for (const DataKind kind : kinds) {
        for (const std::string_view suffix : suffixesOf(kind)) {
            patterns << QStringLiteral("*.") + QString::fromLatin1(suffix);
        }
    }
    return patterns.join(u' ');
}

} // namespace

MeasureMenu::MeasureMenu(const Workbench& bench)
    : QMenu(tr("&Measure"), &bench.window), window_(bench.window), document_(bench.document),
      files_(bench.files), fit_(new FitPanel(document_, &window_)) {
    const auto source = [this](ChartSpec (*chart)(const FitResult&, const QString&)) {
        return [this, chart] {
            const auto measurement = measurementOf(document_.scenario());
            if (measurement && fit_->result()) {
                return chart(*fit_->result(), QString::fromStdString(measurement->name));
            }
            return measurement && chart == fitChart ? readingsChart(measurement->readings) : ChartSpec();
        };
    };
    const auto withFrame = [this, chart = source(fitChart)] {
        ChartSpec spec = chart();
        if (const std::optional<double> time = film_ != nullptr ? film_->time() : std::nullopt) {
            spec.marks.push_back({*time, TimeMark::Kind::Pointer});
        }
        return spec;
    };
    curve_ = new ChartPanel(panelName(fitChartName), tr("Data and Fit"), withFrame, bench,
                            {.showsData = true, .wholeFigure = true});
    curve_->setUsefulHeight(380);
    bounces_ = new ChartPanel(panelName(restitutionChartName), tr("Restitution by Speed"),
                              source(restitutionChart), bench, {.showsData = true});
    film_ = new FilmPanel(bench, *fit_, curve_->view());
    sound_ = new SoundPanel(bench, *fit_);

    addAction(newAction(
        this, {"importData", tr("Import a Film, Sound or Ta&ble…"), "measure", {Qt::CTRL | Qt::Key_I}},
        [this] {
            using enum DataKind;
            const QString path = askWhatToOpen(
                &window_, tr("Import Measurements"),
                {tr("Films, sounds and tables (%1)").arg(patternsOf({Film, Sound, Text, Workbook})),
                 tr("All files (*)")});
            if (!path.isEmpty()) {
                importFile(path);
            }
        }));
    addAction(newAction(this, {"pasteData", tr("&Paste Data…"), nullptr, {QKeySequence::Paste}},
                        [this] { paste(); }));
    addSamples();
    addSeparator();
    reread_ = newAction(
        this, {"rereadData", tr("&Columns and Units…"), nullptr, {}, tr("Change how the data are read")},
        [this] {
            const auto old = measurementOf(document_.scenario());
            preview(old->name, {{old->options.text(keys::reading::sheet), old->text}}, old->options,
                    Parameters(document_.scenario().fit));
        });
    QAction* apply = newAction(this, {"applyFit", tr("Use Fitted &Values")}, [this] { applyFit(); });
    const auto takeFitIfDue = [this, &player = bench.player] {
        if (fit_->result() && std::exchange(takesNextFit_, false) && holdsNothingOfItsOwn()) {
            const auto take = [this, &player] {
                applyFit();
                player.setPlaying(false);
                player.reset(); // a new scenario has played for an instant
            };
            QMetaObject::invokeMethod(this, take, Qt::QueuedConnection);
        }
    };
    scale_ = newAction(
        this,
        {"setScale", tr("Sca&le…"), nullptr, {}, tr("Turn pixels into metres, or allow for slow motion")},
        [this, takeFitIfDue] {
            const bool follows = startedAsFit_ && holdsNothingOfItsOwn();
            takesNextFit_ =
                ScaleDialog(document_, film_->filmPath(), film_->frameTime(), knownLength_, &window_)
                        .exec() == QDialog::Accepted &&
                follows;
            takeFitIfDue(); // a quick fit is there before the dialog has closed
        });
    needingData_ = {reread_,
                    scale_,
                    film_->toggleViewAction(),
                    sound_->toggleViewAction(),
                    fit_->toggleViewAction(),
                    curve_->toggleViewAction(),
                    bounces_->toggleViewAction(),
                    newAction(this, {"removeData", tr("Remove t&he Data")},
                              [this] { attachData(document_, nullptr, Parameters(fitOptions())); })};
    addAction(apply);
    addActions(needingData_);
    apply->setEnabled(false);
    film_->toggleViewAction()->setText(tr("F&ilm"));
    sound_->toggleViewAction()->setText(tr("So&und"));
    fit_->toggleViewAction()->setText(tr("&Fit"));
    curve_->toggleViewAction()->setText(tr("&Data and Fit"));
    bounces_->toggleViewAction()->setText(tr("Restitution b&y Speed"));
    fit_->addButton(reread_, tr("Columns and Uni&ts…"));
    fit_->addButton(scale_, tr("&Scale…"));

    connect(fit_, &FitPanel::applyRequested, this, &MeasureMenu::applyFit);
    connect(fit_, &FitPanel::resultChanged, this, [this, apply, takeFitIfDue] {
        apply->setEnabled(fit_->result() != nullptr);
        followFit();
        takeFitIfDue();
    });
    connect(&document_, &Document::changed, this, &MeasureMenu::followDocument);
    connect(&document_, &Document::replaced, this, [this] { startedAsFit_ = takesNextFit_ = false; });
    arrange();
}

void MeasureMenu::addSamples() {
    QMenu* samples = addMenu(tr("&Simulated Samples"));
    for (const auto& [file, text] : {std::pair{"tennis-ball.csv", tr("&Tennis Ball on Video (simulated)")},
                                     {"impact-times.csv", tr("&Impact Times from a Phone (simulated)")},
                                     {"spring.csv", tr("&Mass on a Spring (simulated)")}}) {
        const auto import = [this, name = std::string(file)] {
            importSheets(tr("%1 (simulated)").arg(QString::fromStdString(name)),
                         [&] { return readSheets(":/samples/" + name); });
        };
        samples->addAction(newAction(this, {file, text}, import));
    }
}

bool MeasureMenu::isDataFile(const QString& path) {
    if (const std::optional<DataKind> kind = dataKindOf(path.toStdString()); kind != DataKind::Text) {
        return kind.has_value();
    }
    // With its colon or a comment, since a table may have a column of that name. The zeros are those of
    // UTF-16.
    static const QRegularExpression formatKey(QStringLiteral(R"("format"\s*[:/])"));
    QFile file(path);
    return !(QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
             QString::fromLatin1(file.read(mostTableBytes).replace('\0', "")).contains(formatKey));
}

bool MeasureMenu::importFile(const QString& path) {
    if (const auto kind = dataKindOf(path.toStdString()); kind == DataKind::Film || kind == DataKind::Sound) {
        const auto found = importRecording(&window_, path, Parameters(readingOptions()));
        if (found) {
            takesNextFit_ = holdsNothingOfItsOwn();
            attachData(document_, found, Parameters(fitOptions()));
        }
        return found != nullptr;
    }
    return importSheets(QFileInfo(path).fileName(), [&] { return readSheets(path.toStdString()); });
}

void MeasureMenu::paste() {
    const QMimeData* content = QApplication::clipboard()->mimeData();
    if (content != nullptr && content->urls().size() == 1 && content->urls().front().isLocalFile()) {
        importFile(content->urls().front().toLocalFile());
    } else if (const QString text = QApplication::clipboard()->text(); !text.trimmed().isEmpty()) {
        importSheets(tr("pasted data"), [&] { return std::vector<Worksheet>{{{}, text.toStdString()}}; });
    } else {
        announce(&window_, tr("There is nothing to paste. Copy the times and heights first."));
    }
}

bool MeasureMenu::importSheets(const QString& name, const std::function<std::vector<Worksheet>()>& read) {
    std::vector<Worksheet> sheets;
    return attempt(&window_, tr("“%1” was not imported.").arg(name),
                   [&] {
                       const SlowWork work(&window_, tr("Reading…"));
                       sheets = read();
                       if (sheets.size() == 1) {
                           sheets.front().bytes =
                               tableText(sheets.front().bytes); // no preview helps with what is no text
                       }
                   }) &&
           preview(name.toStdString(), std::move(sheets), Parameters(readingOptions()),
                   Parameters(fitOptions()));
}

bool MeasureMenu::preview(const std::string& name, std::vector<Worksheet> sheets, const Parameters& options,
                          const Parameters& fit) {
    ImportDialog dialog(name, std::move(sheets), options, &window_);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    if (accepted) {
        takesNextFit_ = startedAsFit_ && holdsNothingOfItsOwn();
        attachData(document_, dialog.measurement(), fit);
    }
    return accepted;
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

bool MeasureMenu::holdsNothingOfItsOwn() const {
    const Scenario& opening = presets().front().scenario;
    const QUndoStack& edits = document_.undoStack();
    bool only = document_.path().isEmpty() &&
                (startedAsFit_ || (edits.cleanIndex() == 0 && document_.scenario().about == opening.about));
    for (int edit = 0; only && edit < edits.index(); ++edit) {
        only = edits.text(edit) == dataEditName() || edits.text(edit) == tr("Fitted values");
    }
    return only;
}

void MeasureMenu::applyFit() {
    std::optional<Scenario> fitted;
    if (!fit_->result() || !attempt(&window_, tr("The simulation cannot take the fitted values."), [&] {
            fitted = fittedScenario(withoutGalleryWords(document_.scenario()), *fit_->result());
        })) {
        return;
    }
    const std::string unmatched = fit_->result()->unmatched;
    QUndoStack& edits = document_.undoStack();
    if (fitted->model != document_.scenario().model) {
        // The data move to the new scenario, so they alone are no reason to ask.
        if (!onlyDataAreUnsaved() && !holdsNothingOfItsOwn() && !files_.mayDiscard()) {
            return;
        }
        document_.replace(*fitted);
        edits.resetClean();
        startedAsFit_ = true;
    } else if (*fitted != document_.scenario()) {
        edits.beginMacro(tr("Fitted values"));
        for (const ScenarioPart part :
             {&Scenario::fit, &Scenario::about, &Scenario::parameters, &Scenario::view}) {
            document_.edit(part, (*fitted).*part);
        }
        edits.endMacro();
    }
    if (!unmatched.empty()) {
        announce(&window_, asSentence(unmatched));
    }
}

QList<Panel*> MeasureMenu::panels() const {
    return {fit_, film_, sound_, curve_, bounces_};
}

QList<QAction*> MeasureMenu::exportActions() const {
    QList<QAction*> actions;
    for (const ChartPanel* panel : std::array<ChartPanel*, 3>{curve_, bounces_, sound_}) {
        if (!panel->isHidden()) {
            actions << panel->exportMenu().menuAction();
        }
    }
    if (!film_->isHidden()) {
        actions << film_->exportMenu().menuAction();
    }
    return actions;
}

void MeasureMenu::arrange() {
    for (Panel* panel : panels()) {
        panel->setFloating(false);
        window_.addDockWidget(panel == film_ || panel == sound_ ? Qt::LeftDockWidgetArea
                              : panel == fit_                   ? Qt::BottomDockWidgetArea
                                                                : Qt::RightDockWidgetArea,
                              panel);
        panel->hide();
    }
    showPanels();
}

void MeasureMenu::followDocument() {
    // A corrected point leaves the panels, and their zoom, as they are.
    const auto now = measurementOf(document_.scenario());
    if (now && (!now->readings.source.path.empty() || now->readings.isFromLevels) &&
        areOfOneFile(now.get(), shown_.get()) && now->options == shown_->options) {
        shown_ = now;
    } else if (now != shown_) {
        showPanels();
    }
}

void MeasureMenu::followFit() {
    for (const ChartPanel* panel : {curve_, bounces_}) {
        panel->view().invalidate();
    }
    // A tab behind the curve, and only where it has something to tell.
    if (const auto& fit = fit_->result(); fit && !fit->bounces.empty() && !fit->unmatched.empty() &&
                                          bounces_->isHidden() && !curve_->isHidden() &&
                                          !curve_->isFloating()) {
        window_.tabifyDockWidget(curve_, bounces_);
        bounces_->show();
        curve_->raise();
    }
}

void MeasureMenu::showPanels() {
    shown_ = measurementOf(document_.scenario());
    for (QAction* action : needingData_) {
        action->setEnabled(shown_ != nullptr);
    }
    reread_->setVisible(!shown_ || shown_->readings.source.kind == Source::Kind::Table);
    scale_->setVisible(shown_ && ScaleDialog::suits(shown_->readings));
    film_->showIfWanted();
    sound_->showIfWanted();
    curve_->view().resetZoom();
    bounces_->view().resetZoom();
    bounces_->hide();
    bounces_->toggleViewAction()->setEnabled(shown_ && shown_->readings.model() != "spring" &&
                                             shown_->readings.model() != "falls");
    const bool opening = shown_ && fit_->isHidden();
    for (Panel* panel : std::array<Panel*, 2>{fit_, curve_}) {
        if (shown_) {
            panel->open();
            panel->raise();
        } else {
            panel->hide();
        }
    }
    if (opening) {
        constexpr int roomyHeight = 260;
        const int least = fit_->minimumSizeHint().height();
        window_.resizeDocks({fit_}, {std::max(least, std::min(window_.height() / 3, roomyHeight))},
                            Qt::Vertical);
        window_.resizeDocks({curve_}, {window_.height() * 55 / 100}, Qt::Vertical);
    }
}

} // namespace bouncelab
