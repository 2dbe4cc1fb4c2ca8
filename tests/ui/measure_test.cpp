#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"
#include "core/measure/rows.h"
#include "tests/core/measure/drops.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/export/picture_files.h"
#include "ui/tools/charts/bounce_table.h"
#include "ui/tools/measure/fit/fit_panel.h"
#include "ui/tools/measure/import/import_dialog.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/workbench/chart_panel.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGraphicsScene>
#include <QGraphicsTextItem>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>
#include <fmt/format.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

const FitResult& awaitFit(WindowDriver& lab) {
    const auto& panel = lab.find<FitPanel>("fitPanel");
    WindowDriver::waitUntil([&] { return panel.result() != nullptr; });
    return *panel.result();
}

void pressImport(QWidget& dialog) {
    dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
}

void importSample(WindowDriver& lab, const QString& name) {
    lab.expect({pressImport});
    lab.trigger(name);
    awaitFit(lab);
}

const FitResult& importTable(WindowDriver& lab, const QString& name) {
    lab.expect({pressImport});
    lab.window().open(BOUNCELAB_SOURCE_DIR "/tests/data/measurements/" + name);
    return awaitFit(lab);
}

ChartSpec specIn(const WindowDriver& lab, const char* panel) {
    return lab.find<ChartPanel>(panel).figure().spec;
}

const ChartSeries* seriesNamed(const ChartSpec& spec, const QString& start) {
    const auto found =
        std::ranges::find_if(spec.series, [&](const ChartSeries& s) { return s.name.startsWith(start); });
    return found == spec.series.end() ? nullptr : &*found;
}

} // namespace

/// From a table to a scenario that matches it.
class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void getsRestitutionFromAFile() {
        WindowDriver lab;
        lab.expect({WindowDriver::chooseFile(BOUNCELAB_SOURCE_DIR "/resources/samples/tennis-ball.csv"),
                    pressImport});
        lab.trigger("importData");
        awaitFit(lab);
        QVERIFY(lab.window().document().isModified());
        lab.trigger("undo");
        QVERIFY(!measurementOf(lab.scenario()) && !lab.window().document().isModified());
        lab.trigger("redo");
        awaitFit(lab);
        lab.find<QPushButton>("apply", "fitPanel").click();
        QCOMPARE(lab.messages(), QStringList());
        QCOMPARE(lab.scenario().model->info.name, "floor");
        VERIFY_NEAR(lab.scenario().parameters.number("restitution"), 0.75, 0.002);
        QCOMPARE(lab.window().size(), QSize(1280, 720));

        const ChartSeries dots = lab.find<ChartPanel>("heightPanel").view().spec().series.back();
        QVERIFY(dots.dots);
        QCOMPARE(dots.points.size(), 133U);
        VERIFY_NEAR(dots.points.front().x, -0.42, 0.003);
        VERIFY_NEAR(dots.points.front().y, 1.5, 0.015);

        lab.trigger("copyResults");
        const QStringList row = cellsOf(QApplication::clipboard()->text(), '\t').value(1);
        QCOMPARE(row.value(0), "Restitution");
        VERIFY_NEAR(QLocale().toDouble(row.value(1)), 0.75, 0.002);
        lab.trigger("copyData", "residualPanel");
        QCOMPARE(cellsOf(QApplication::clipboard()->text(), '\t').size(), 1 + 133);
    }

    void showsTheFitAtOnceAndLeavesTheScenarioAlone() {
        WindowDriver lab;
        lab.type("gravity", "5");
        const Scenario before = lab.scenario();
        importTable(lab, "picked-up-at-the-end.csv");
        QVERIFY(lab.scenario().parameters == before.parameters && lab.scenario().view == before.view);
        QVERIFY(!lab.find<ChartPanel>("residualPanel").visibleRegion().isEmpty());
        QVERIFY(seriesNamed(specIn(lab, "heightPanel"), "Measured") == nullptr);

        const ChartSpec figure = specIn(lab, "residualPanel");
        QVERIFY(seriesNamed(figure, "e = 0.7") != nullptr && seriesNamed(figure, "g = 9.8") != nullptr);
        QCOMPARE(seriesNamed(figure, "Fit")->points.back().x,
                 seriesNamed(figure, "Measured")->points.back().x);
        // The same points are grey in both plots, and all of them are in view.
        const ChartSeries& above = *seriesNamed(figure, "Left out");
        const ChartSeries& below = figure.below->series.at(1);
        QCOMPARE(below.colour, above.colour);
        QVERIFY(std::ranges::equal(above.points, below.points, {}, &Point::x, &Point::x));
        QVERIFY(std::ranges::all_of(below.points,
                                    [&](Point p) { return naturalView(*figure.below).y.contains(p.y); }));
    }

    void theExportedFigureIsTheWholeFitWithItsValues() {
        WindowDriver lab;
        importTable(lab, "picked-up-at-the-end.csv");
        lab.trigger("applyFit");
        lab.stepTo(1);
        lab.expect({WindowDriver::fillIn({{"format", "SVG"}}), WindowDriver::chooseFile(lab.path("fit"))});
        lab.trigger("exportFigure");
        const QString svg = QString::fromUtf8(contentOf(lab.path("fit.svg")));
        for (const char* words : {"picked-up-at-the-end.csv", "e = 0.7", "g = 9.8", "Left out", "Residual"}) {
            QVERIFY2(svg.contains(words), words);
        }
        QVERIFY(!svg.contains("Simulation"));
    }

    void copiedResultsStandOnTheirOwn() {
        WindowDriver lab;
        importTable(lab, "impacts-then-noises.csv");
        lab.trigger("copyResults");
        const QString copied = QApplication::clipboard()->text();
        QVERIFY(copied.contains("impacts-then-noises.csv") && copied.contains("Warning: 2 times"));
        QVERIFY2(!copied.contains(QRegularExpression("\\d{8}")), qPrintable(copied));
    }

    void suggestsTheModelFromTheData() {
        WindowDriver lab;
        QCOMPARE(importTable(lab, "spring-with-dry-friction.csv").model, "spring");
        lab.trigger("applyFit");
        QCOMPARE(lab.scenario().model->info.name, "spring");
        QCOMPARE(importTable(lab, "spaces-and-subtitle.txt").model, "floor");
        QCOMPARE(importTable(lab, "impacts-then-noises.csv").model, "impacts");
    }

    void asksWhatATableCouldMean() {
        WindowDriver lab;
        lab.expect({[](QWidget& dialog) {
            pressImport(dialog);
            QVERIFY(dialog.isVisible());
            QVERIFY(dialog.findChild<QLabel*>("problem")->text().endsWith(
                "“Drops, 1st to 2nd impact” or “Drops, time of the fall”."));
            dialog.close();
        }});
        writeFile(lab.path("a.csv").toStdString(), "Height (m),Time (s)\n0.5,0.32\n1,0.45\n1.5,0.55\n");
        QVERIFY(!lab.window().open(lab.path("a.csv")));
    }

    void aTableWithAnErrorCannotBeImported() {
        WindowDriver lab;
        const ImportDialog dialog("a.csv", {{{}, "no numbers\n"}}, Parameters(readingOptions()),
                                  &lab.window());
        const QPushButton* button = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
        QVERIFY(!button->isEnabled());
        QTest::keyClick(dialog.findChild<QLineEdit*>("from"), Qt::Key_1);
        QVERIFY(button->isEnabled());
    }

    void theNameFollowsTheDataUnlessTheUserGaveIt() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        importTable(lab, "spaces-and-subtitle.txt");
        lab.trigger("applyFit");
        QCOMPARE(lab.scenario().title(), "spaces-and-subtitle.txt");
        importTable(lab, "clock-times.txt");
        QCOMPARE(lab.scenario().title(), "");
        lab.trigger("applyFit");
        QVERIFY(lab.window().windowTitle().startsWith("clock-times.txt"));
        QVERIFY(specIn(lab, "heightPanel").title.startsWith("clock-times.txt"));
        QVERIFY(specIn(lab, "residualPanel").title.startsWith("clock-times.txt"));
        lab.trigger("undo");
        lab.trigger("undo");
        QCOMPARE(lab.scenario().title(), "spaces-and-subtitle.txt");

        lab.window().document().edit(&Scenario::about,
                                     lab.scenario().about.with("title", std::string("Mine")));
        importTable(lab, "labelled-values.txt");
        lab.trigger("applyFit");
        QCOMPARE(lab.scenario().title(), "Mine");
    }

    void anUneditedFitGivesWayToTheNextTable() {
        WindowDriver lab;
        importTable(lab, "clock-times.txt");
        lab.trigger("applyFit");
        importSample(lab, "tennis-ball.csv");
        QTRY_COMPARE(lab.scenario().title(), "tennis-ball.csv (simulated)");
        VERIFY_NEAR(lab.scenario().parameters.number("restitution"), 0.75, 0.002);

        lab.type("restitution", "0.5");
        importTable(lab, "clock-times.txt");
        QCoreApplication::processEvents();
        QCOMPARE(lab.scenario().parameters.number("restitution"), 0.5);
    }

    void pointsLieOnlyOverTheSimulationOfTheirFit() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.stepTo(1);
        // What is drawn, and not what would be.
        const auto& canvas = *chartIn(lab, "heightPanel").chart();
        const auto showsPoints = [&] { return !canvas.plots().front().second.dots.empty(); };
        importTable(lab, "clock-times.txt");
        QVERIFY(seriesNamed(specIn(lab, "heightPanel"), "Measured") == nullptr);
        QVERIFY(!parseScenario(scenarioText(lab.scenario()), "saved").fit.flag("lined_up"));
        lab.trigger("applyFit");
        lab.stepTo(1);
        QTRY_VERIFY(showsPoints());
        importTable(lab, "unmarked-pixels.csv");
        QTRY_VERIFY(!showsPoints());
        QVERIFY(!lab.window().windowTitle().contains(".csv"));
        lab.trigger("undo");
        QTRY_VERIFY(showsPoints());
    }

    void aReleasedScenarioKeepsItsPoints() {
        WindowDriver lab;
        QVERIFY(lab.window().open(BOUNCELAB_SOURCE_DIR "/tests/data/version-1/measured.bounce"));
        QCOMPARE(seriesNamed(specIn(lab, "heightPanel"), "Measured")->points.front().x, 0.5);
    }

    void theFigureFitsAColumnOfAReport() {
        WindowDriver lab;
        importTable(lab, "heights-softer-when-fast.csv");
        const ChartSpec spec = specIn(lab, "residualPanel");
        QVERIFY(seriesNamed(spec, "e = 0.878")->name.endsWith(" at 2.4 m/s,"));

        const QSizeF size = QSizeF(85, 60) * (72 / 25.4 * 13 / 9); // at 9 pt
        QGraphicsScene scene;
        auto* canvas = new ChartCanvas(ChartCanvas::Medium::File);
        scene.addItem(canvas);
        canvas->resize(size);
        canvas->display(spec, naturalView(spec));
        QVERIFY(canvas->settle().top() < 0.35 * size.height());
        const QRectF lower = canvas->plots().back().first;
        QStringList labels;
        QSet<int> titleSizes;
        for (QGraphicsItem* item : scene.items()) {
            if (const auto* text = dynamic_cast<QGraphicsTextItem*>(item);
                text != nullptr && text->isVisible()) {
                const QRectF place = text->sceneBoundingRect();
                if (text->rotation() != 0) {
                    titleSizes << text->font().pixelSize();
                } else if (place.right() < lower.left() && place.bottom() > lower.top()) {
                    labels << text->toPlainText();
                }
            }
        }
        QVERIFY2(labels.contains("0") && labels.size() >= 2, qPrintable(labels.join(u' ')));
        QCOMPARE(titleSizes.size(), 1);

        // The curve is longer than the plot is wide, and none of it is hidden.
        const QImage picture = figureImage({.charts = {{spec, naturalView(spec)}}}, {{1004, 709}, 277});
        QVERIFY(pixelsOf(picture, theme::blue).size() > picture.width());
    }

    void theFigureIsOfferedUnderTheNameOfTheData() {
        WindowDriver lab;
        importTable(lab, "clock-times.txt");
        QString offered;
        lab.expect({WindowDriver::fillIn({{"format", "SVG"}}), [&](QWidget& dialog) {
                        offered = qobject_cast<QFileDialog*>(&dialog)->selectedFiles().value(0);
                        dialog.close();
                    }});
        lab.trigger("exportFigure");
        QCOMPARE(QFileInfo(offered).fileName(), "clock-times-data-and-fit.svg");
    }

    void pixelsCountFromTheFloor() {
        WindowDriver lab;
        importTable(lab, "unmarked-pixels.csv");
        // The ball starts in row 141, and the floor is row 700.
        VERIFY_NEAR(specIn(lab, "residualPanel").series.front().points.front().y, 559, 2);
    }

    void warningsStandOutAndPointTheRightWay() {
        WindowDriver lab;
        lab.expect({[](QWidget& dialog) {
            const QString remarks = dialog.findChild<QPlainTextEdit*>("remarks")->toPlainText();
            pressImport(dialog);
            QVERIFY2(remarks.contains("See “Height unit”."), qPrintable(remarks));
        }});
        lab.window().open(BOUNCELAB_SOURCE_DIR "/tests/data/measurements/clock-times.txt");
        awaitFit(lab);
        const auto marked = lab.find<QPlainTextEdit>("remarks", "fitPanel").extraSelections();
        QCOMPARE(marked.size(), 1);
        QVERIFY(marked.front().cursor.selectedText().endsWith("under “Columns and Units”."));
    }

    void theProjectorLeavesTheResultsWhole() {
        WindowDriver lab;
        importTable(lab, "clock-times.txt");
        const auto& results = lab.find<QTableWidget>("results", "fitPanel");
        const int usual = results.rowHeight(1);
        lab.trigger("projector");
        QTRY_VERIFY(results.rowHeight(1) > usual);
        QVERIFY(results.rowHeight(1) > results.fontMetrics().height());
        const auto& bounces = *lab.window().findChild<BounceTable*>();
        QVERIFY(bounces.verticalHeader()->defaultSectionSize() > bounces.fontMetrics().height());
        lab.trigger("projector");
        QTRY_COMPARE(results.rowHeight(1), usual);
    }

    void theRemarksGoUnderTheResultsOfANarrowPanel() {
        WindowDriver lab;
        importTable(lab, "clock-times.txt");
        auto& panel = lab.find<FitPanel>("fitPanel");
        const auto& results = lab.find<QTableWidget>("results", "fitPanel");
        const auto& remarks = lab.find<QPlainTextEdit>("remarks", "fitPanel");
        panel.setFloating(true);
        panel.resize(900, 300);
        QTRY_VERIFY(remarks.x() > results.geometry().right() && remarks.width() > 500);
        QVERIFY(results.viewport()->width() >= results.horizontalHeader()->length());
        panel.resize(380, 300);
        QTRY_VERIFY(remarks.y() > results.geometry().bottom() && remarks.width() > 350);
    }

    void aNarrowPanelLeavesItsChoicesWhole() {
        WindowDriver lab;
        importSample(lab, "tennis-ball.csv");
        auto& panel = lab.find<FitPanel>("fitPanel");
        const auto& drag = lab.find<QComboBox>("drag", "fitPanel");
        panel.setFloating(true);
        panel.resize(100, 400);
        QTRY_VERIFY(lab.find<QWidget>("floor", "fitPanel").y() > drag.geometry().bottom());
        QTRY_VERIFY(drag.width() >= drag.sizeHint().width());
    }

    void plotsRestitutionAgainstSpeed() {
        WindowDriver lab;
        importTable(lab, "impacts-softer-when-fast.csv");
        QVERIFY(!lab.find<ChartPanel>("restitutionPanel").isHidden());
        QVERIFY(lab.find<QLabel>("unmatched", "fitPanel").isVisible());
        // The file's first two flights last 0.50621 and 0.45309 s.
        const Point fastest = specIn(lab, "restitutionPanel").series.front().points.back();
        VERIFY_NEAR(fastest.x, 9.81 * 0.50621 / 2, 1e-6);
        VERIFY_NEAR(fastest.y, 0.45309 / 0.50621, 1e-6);
        lab.find<QComboBox>("restitution", "fitPanel").setCurrentIndex(1);
        QCOMPARE(awaitFit(lab).law.slope, 0);
    }

    void aColumnNamedFormatDoesNotMakeATableAScenario() {
        WindowDriver lab;
        std::string text = "\"t (s)\",\"y (m)\",\"format\"\n";
        for (int frame = 0; frame < 200; ++frame) {
            text += fmt::format("{},{},\"mp4\"\n", frame / 60.0, Drop().at(frame / 60.0));
        }
        writeFile(lab.path("drop.csv").toStdString(), text);
        lab.expect({pressImport});
        QVERIFY(lab.window().open(lab.path("drop.csv")));
        VERIFY_NEAR(awaitFit(lab).estimate("restitution").value, Drop().restitution, 0.002);
    }

    void aCommentAfterTheFormatKeyLeavesAScenarioAScenario() {
        WindowDriver lab;
        writeFile(lab.path("a.txt").toStdString(),
                  R"({"format" /* ours */ : "bouncelab", "version": 1, "system": "spring"})");
        QVERIFY(lab.window().open(lab.path("a.txt")));
        QCOMPARE(lab.scenario().model->info.name, "spring");
    }

    void aTableAtTheLimitIsReadWhileTheWindowLives() {
        WindowDriver lab;
        const Drop drop{.noise = 0};
        std::string text = "t (s),y (m)\n";
        for (std::size_t row = 1; row < mostTableRows; ++row) {
            const double t = 2e-5 * static_cast<double>(row);
            text += fmt::format("{:.5f},{:.9f}\n", t, drop.at(t));
        }
        writeFile(lab.path("long.csv").toStdString(), text);

        // A result from another thread can only arrive through the event loop, so after the dialog is made.
        const ImportDialog fresh("long.csv", {{{}, text}}, Parameters(readingOptions()), nullptr);
        QVERIFY(!fresh.measurement());

        lab.expect({[](QWidget& dialog) { dialog.close(); }, pressImport});
        QVERIFY(!lab.window().open(lab.path("long.csv")));
        QVERIFY(lab.window().open(lab.path("long.csv")));
        QCOMPARE(measurementOf(lab.scenario())->readings.points.size(), mostTableRows - 1);
        VERIFY_NEAR(awaitFit(lab).estimate("restitution").value, drop.restitution, 1e-4);
    }

    void asksForTheSheetOfAWorkbook() {
        WindowDriver lab;
        lab.expect({[](QWidget& dialog) {
            auto* sheet = dialog.findChild<QComboBox*>("sheet");
            QVERIFY(sheet->isVisible() && dialog.findChild<QLabel*>("problem")->text().contains("Drops <b>"));
            pressImport(dialog);
            QVERIFY(dialog.isVisible());
            sheet->setCurrentIndex(sheet->findData("Drops <b>"));
            QVERIFY(dialog.findChild<QWidget*>("drop_column")->isVisible());
            for (const char* useless : {"time_unit", "separator", "decimal"}) {
                QVERIFY2(!dialog.findChild<QWidget*>(useless)->isVisible(), useless);
            }
            pressImport(dialog);
        }});
        QVERIFY(lab.window().open(BOUNCELAB_SOURCE_DIR "/tests/data/measurements/lab.ods"));
        VERIFY_NEAR(awaitFit(lab).estimate("restitution").value, 0.8, 0.003);
        const ChartSpec chart = specIn(lab, "residualPanel");
        QCOMPARE(chart.x.label + "," + chart.y.label, "Drop height,Rebound height");

        lab.expect({[](QWidget& dialog) {
            QVERIFY(!dialog.findChild<QWidget*>("sheet")->isVisible());
            pressImport(dialog);
        }});
        lab.trigger("rereadData");
        QCOMPARE(measurementOf(lab.scenario())->options.text("sheet"), "Drops <b>");
    }

    void asksWherePastedCellsCouldMeanTwoThings() {
        WindowDriver lab;
        const auto answer = [](const char* field, const char* choice) {
            return [=](QWidget& dialog) {
                pressImport(dialog);
                QVERIFY(dialog.isVisible() && dialog.findChild<QLabel*>("problem")->isVisible());
                auto* box = dialog.findChild<QComboBox*>(field);
                box->setCurrentIndex(box->findData(choice));
                pressImport(dialog);
            };
        };
        QApplication::clipboard()->setText("Drop height (m)\tTime (s)\n0.5\t0.319\n1\t0.452\n2\t0.639\n");
        lab.expect({answer("model", "falls")});
        lab.trigger("pasteData");
        VERIFY_NEAR(awaitFit(lab).estimate("gravity").value, 9.81, 0.03);

        QApplication::clipboard()->setText(QString::fromStdString(
            readFile(BOUNCELAB_SOURCE_DIR "/tests/data/measurements/two-runs.csv", mostTableBytes)));
        lab.expect({answer("height_column", "2")});
        lab.trigger("pasteData");
        VERIFY_NEAR(awaitFit(lab).estimate("height").value, 1.2, 0.01);
    }

    void namesWhatPastedDataLack() {
        WindowDriver lab;
        QString text = "frame\t<b>y</b> (px)\n";
        for (int frame = 0; frame < 200; ++frame) {
            text += QString("%1\t%2\n").arg(frame).arg(qRound(900 - 400 * Drop().at(frame / 60.0)));
        }
        QApplication::clipboard()->setText(text);
        lab.expect({[](QWidget& dialog) {
            const QString remarks = dialog.findChild<QPlainTextEdit*>("remarks")->toPlainText();
            QVERIFY2(remarks.contains("Frames a second") && remarks.contains("Pixels per metre"),
                     qPrintable(remarks));
            for (const QComboBox* box : dialog.findChildren<QComboBox*>()) {
                QVERIFY(!box->accessibleName().isEmpty() && !box->currentText().isEmpty());
            }
            pressImport(dialog);
        }});
        lab.trigger("pasteData");
        VERIFY_NEAR(awaitFit(lab).estimate("restitution").value, Drop().restitution, 0.001);
        QCOMPARE(lab.find<QTableWidget>("results", "fitPanel").item(1, 1)->text(), "unknown");
        lab.expect({WindowDriver::fillIn({{"frame_rate", "60"}, {"pixels_per_metre", "400"}})});
        lab.trigger("rereadData");
        VERIFY_NEAR(awaitFit(lab).estimate("gravity").value, 9.81, 0.02);
    }

    void savesTheDataAndUndoesTheFit() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        importSample(lab, "tennis-ball.csv");
        lab.find<QComboBox>("drag", "fitPanel").setCurrentIndex(1);
        VERIFY_NEAR(awaitFit(lab).estimate("drag").value, 0, 0.005);
        lab.trigger("applyFit");
        const Scenario fitted = lab.scenario();
        lab.window().document().saveAs(lab.path("lesson.txt"));
        lab.trigger("undo");
        QCOMPARE(lab.scenario().parameters.number("restitution"), 0.7);
        lab.trigger("removeData");
        QVERIFY(lab.find<FitPanel>("fitPanel").isHidden());

        lab.expect({WindowDriver::click(QMessageBox::Discard)});
        QVERIFY(lab.window().open(lab.path("lesson.txt")));
        QVERIFY(lab.scenario().fit == fitted.fit);
        QCOMPARE(measurementOf(lab.scenario())->text, measurementOf(fitted)->text);
        QCOMPARE(awaitFit(lab).estimate("restitution").value, fitted.parameters.number("restitution"));
    }

    void asksBeforeLeavingAnEditedSystem() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.type("restitution", "0.5");
        importSample(lab, "spring.csv");
        lab.expect({WindowDriver::click(QMessageBox::Cancel)});
        lab.trigger("applyFit");
        QCOMPARE(lab.scenario().parameters.number("restitution"), 0.5);
        lab.expect({WindowDriver::click(QMessageBox::Discard)});
        lab.trigger("applyFit");
        VERIFY_NEAR(lab.scenario().parameters.number("damping"), 0.5, 0.02);
    }
};

QTEST_MAIN(MeasureTest)
#include "measure_test.moc"
