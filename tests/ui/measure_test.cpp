#include "core/io/files.h"
#include "core/io/scenario_file.h"
#include "core/measure/rows.h"
#include "tests/core/measure/drops.h"
#include "tests/ui/support/window_driver.h"
#include "ui/measure/fit_panel.h"
#include "ui/measure/import_dialog.h"
#include "ui/window/chart_panel.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>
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
        QVERIFY(!lab.scenario().measurement && !lab.window().document().isModified());
        lab.trigger("redo");
        awaitFit(lab);
        lab.find<QPushButton>("apply", "fitPanel").click();
        QCOMPARE(lab.messages(), QStringList());
        QCOMPARE(lab.scenario().model->info().name, "floor");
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
        QCOMPARE(lab.scenario().model->info().name, "spring");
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
        const ImportDialog fresh("long.csv", text, Parameters(readingOptions()), nullptr);
        QVERIFY(!fresh.measurement());

        lab.expect({[](QWidget& dialog) { dialog.close(); }, pressImport});
        QVERIFY(!lab.window().open(lab.path("long.csv")));
        QVERIFY(lab.window().open(lab.path("long.csv")));
        QCOMPARE(lab.scenario().measurement->readings.points.size(), mostTableRows - 1);
        VERIFY_NEAR(awaitFit(lab).estimate("restitution").value, drop.restitution, 1e-4);
    }

    void asksForWhatPastedDataLack() {
        WindowDriver lab;
        QString text = "frame\t<b>y</b> (px)\n";
        for (int frame = 0; frame < 200; ++frame) {
            text += QString("%1\t%2\n").arg(frame).arg(qRound(900 - 400 * Drop().at(frame / 60.0)));
        }
        QApplication::clipboard()->setText(text);
        lab.expect({[](QWidget& dialog) {
            const auto* problem = dialog.findChild<QLabel*>("problem");
            pressImport(dialog);
            QVERIFY(dialog.isVisible() && problem->text().contains("Frames a second"));
            WindowDriver::fillIn({{"frame_rate", "60"}})(dialog);
            QVERIFY(dialog.isVisible() && problem->text().contains("Pixels per metre"));
            for (const QComboBox* box : dialog.findChildren<QComboBox*>()) {
                QVERIFY(!box->accessibleName().isEmpty() && !box->currentText().isEmpty());
            }
            WindowDriver::fillIn({{"pixels_per_metre", "400"}})(dialog);
        }});
        lab.trigger("pasteData");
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
        QCOMPARE(lab.scenario().measurement->text, fitted.measurement->text);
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
