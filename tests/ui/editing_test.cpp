#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/forms/parameter_field.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMimeData>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QToolBar>

using namespace bouncelab;
using namespace bouncelab::testing;

/// Forms, undo, and scenario files, through the real window.
class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnTheButterflyEffect() {
        const WindowDriver lab;
        QCOMPARE(lab.scenario().model->info.name, "bowl");
        QCOMPARE(lab.player().frame()->positions.size(), 256U);
        QVERIFY(!lab.window().isWindowModified());
        const auto fields = lab.find<QWidget>("parameterPanel").findChildren<ParameterField*>();
        QCOMPARE(std::ranges::count_if(fields, &QWidget::isVisible),
                 8); // the others wait under "More settings"
    }

    void takesExponentsAndEitherDecimalMarkInAnyLocale() {
        for (const QLocale::Language language : {QLocale::German, QLocale::English}) {
            QLocale::setDefault(language);
            WindowDriver lab;
            lab.type("spacing", "1e-7");
            lab.type("height", "0,7");
            lab.type("x", "0.25");
            QCOMPARE(lab.scenario().parameters.number("spacing"), 1e-7);
            lab.waitForFrame();
            QVERIFY(lab.player().frame()->followedPosition() == (Point{0.25, 0.7}));
        }
    }

    void refusesBadValuesBesideTheField_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("outside") << "x" << "1.5" << "inside the bowl";
        QTest::newRow("low ceiling") << "ceiling" << "0.95" << "rim";
        QTest::newRow("negative") << "radius" << "-1" << "is -1";
        QTest::newRow("NaN") << "gravity" << "nan" << "must be a number";
        QTest::newRow("too many") << "balls" << "1e12" << "whole number from 1 to";
        QTest::newRow("no such ball") << "followed_ball" << "256" << "0 to 255";
    }

    void refusesBadValuesBesideTheField() {
        QFETCH(QString, key);
        QFETCH(QString, text);
        QFETCH(QString, cause);
        WindowDriver lab;
        const Scenario before = lab.scenario();
        lab.type(key, text);
        QVERIFY2(lab.problem(key).contains(cause), qPrintable(lab.problem(key)));
        QVERIFY(lab.scenario() == before);
        lab.press(Qt::Key_Escape);
        QCOMPARE(lab.problem(key), QString());
    }

    void valuesThatDependOnEachOtherCanBeTypedInAnyOrder() {
        WindowDriver lab;
        lab.type("radius", "10");
        QCOMPARE(lab.scenario().parameters.number("radius"), 1.0);
        QVERIFY(lab.problem("ceiling").contains("rim"));
        lab.type("ceiling", "30");
        QCOMPARE(lab.scenario().parameters.number("radius"), 10.0);
        QCOMPARE(lab.problem("radius") + lab.problem("ceiling"), QString());
    }

    void oneSliderDragIsOneUndoStep() {
        WindowDriver lab;
        const Scenario before = lab.scenario();
        auto* slider = lab.find<ParameterField>("gravity").findChild<QSlider*>();
        slider->setSliderDown(true);
        for (const int position : {100, 120, 160}) {
            slider->setSliderPosition(position);
        }
        slider->setSliderDown(false);
        QCOMPARE(lab.scenario().parameters.number("gravity"), 20.0);
        lab.trigger("undo");
        QVERIFY(lab.scenario() == before);
        QVERIFY(!lab.window().isWindowModified());
        lab.trigger("redo");
        QCOMPARE(lab.scenario().parameters.number("gravity"), 20.0);
    }

    void everyParameterOfEverySystemHasAField() {
        WindowDriver lab;
        for (const Model* model : catalogue()) {
            lab.load(newScenario(*model));
            for (const ParameterSpec& spec : model->info.parameters) {
                if (spec.kind == ValueKind::Records || spec.key == model->info.reversalsKey) {
                    continue; // a tool edits those
                }
                const auto& field =
                    lab.find<ParameterField>(QString::fromStdString(spec.key), "parameterPanel");
                QVERIFY2(field.toolTip().contains(QString::fromUtf8(spec.help.english()).toHtmlEscaped()),
                         spec.key.c_str());
            }
        }
    }

    void spareHeightGoesBelowTheForm() {
        WindowDriver lab;
        lab.load(newScenario(modelNamed("floor")));
        const auto& first = lab.find<ParameterField>("height", "parameterPanel");
        const auto& panel = lab.find<QDockWidget>("parameterPanel");
        QTRY_VERIFY(first.isVisible());
        QCoreApplication::processEvents();
        const int height = panel.height();
        const QPoint place = first.mapTo(&panel, QPoint());
        lab.window().resize(1280, 1100);
        QTRY_VERIFY(panel.height() > height);
        QTRY_COMPARE(first.mapTo(&panel, QPoint()), place);
    }

    void decayCanBeTypedAsAHalfLife() {
        WindowDriver lab;
        Scenario scenario = newScenario(modelNamed("spring"));
        scenario.parameters.set("model", "cosine");
        lab.load(scenario);
        auto& halfLife = lab.find<QLineEdit>("alternative", "decay");
        halfLife.selectAll();
        QTest::keyClicks(&halfLife, "2\r");
        VERIFY_NEAR(lab.scenario().parameters.number("decay"), std::numbers::ln2 / (4 * std::numbers::pi),
                    1e-16);
    }

    void everyPresetOpensAndFitsASmallScreen() {
        WindowDriver lab;
        for (const Preset& preset : presets()) {
            lab.openPreset(preset.name);
            QCoreApplication::processEvents();
            const QByteArray name = preset.name.toUtf8();
            QVERIFY2(lab.scenario().parameters == preset.scenario.parameters, name);
            QVERIFY2(!lab.scenario().about.text("notes").empty(), name);
            QVERIFY2(lab.window().size() == QSize(1280, 720), name);
            const auto* form = lab.find<QDockWidget>("parameterPanel").findChild<QScrollArea*>();
            QTRY_VERIFY2(form->horizontalScrollBar()->maximum() == 0, name);
            const auto& tools = lab.find<QToolBar>("tools");
            QVERIFY2(tools.sizeHint().width() <= 1280, name);
        }
    }

    void savesAndReopens() {
        WindowDriver lab;
        lab.type("x", "0.30000000000000004");
        lab.trigger("chart_energy");
        lab.trigger("zoomIn");
        QVERIFY(lab.window().isWindowModified());
        lab.expect({WindowDriver::chooseFile(lab.path("my café"))});
        lab.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!lab.window().isWindowModified());
        const Scenario saved = lab.scenario();

        lab.openPreset("classic-table");
        QVERIFY(lab.find<QDockWidget>("energyPanel").isHidden());
        lab.expect({WindowDriver::chooseFile(lab.path("my café.bounce"))});
        lab.trigger("open");
        QVERIFY(lab.scenario() == saved);
        QCOMPARE(lab.scenario().view.number("zoom"), 2.0);
        QVERIFY(lab.scenario().parameters.number("x") == 0.1 + 0.2);
        QVERIFY(lab.find<QDockWidget>("energyPanel").isVisible());

        lab.openPreset("classic-table");
        auto& recent = lab.find<QMenu>("recent");
        emit lab.find<QMenu>("fileMenu").aboutToShow();
        recent.actions().at(0)->trigger();
        QVERIFY(lab.scenario() == saved);
    }

    void aFailedOpenSaysWhyAndLosesNothing() {
        WindowDriver lab;
        lab.type("x", "0.4");
        const Scenario before = lab.scenario();
        writeFile(lab.path("cut.bounce").toStdString(), scenarioText(before).substr(0, 60));
        QVERIFY(!lab.window().open(lab.path("cut.bounce")));
        QVERIFY2(lab.messages().last().contains("ends too early"), qPrintable(lab.messages().last()));
        QVERIFY(lab.scenario() == before && lab.window().isWindowModified());
    }

    void aFailedSaveSaysWhyAndKeepsTheWindowOpen() {
        WindowDriver lab;
        QDir().mkdir(lab.path("gone"));
        lab.window().document().saveAs(lab.path("gone/a.bounce"));
        QDir(lab.path("gone")).removeRecursively();
        lab.type("x", "0.4");
        lab.expect({WindowDriver::click(QMessageBox::Save)});
        QVERIFY(!lab.window().close());
        QVERIFY2(lab.messages().last().contains("folder does not exist"), qPrintable(lab.messages().last()));
        QVERIFY(lab.window().isWindowModified());
    }

    void asksBeforeDiscardingChanges() {
        WindowDriver lab;
        lab.type("x", "0.4");
        lab.expect({WindowDriver::click(QMessageBox::Cancel), WindowDriver::click(QMessageBox::Discard)});
        lab.trigger("classic-table");
        QCOMPARE(lab.scenario().parameters.number("x"), 0.4);
        lab.trigger("classic-table");
        QCOMPARE(lab.scenario().parameters.number("radius"), 320.5);
    }

    void opensADroppedFile() {
        const WindowDriver lab;
        saveScenario(newScenario(modelNamed("floor")), lab.path("dropped.bounce").toStdString());
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(lab.path("dropped.bounce"))});
        QDragEnterEvent enter({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&lab.window(), &enter);
        QApplication::sendEvent(&lab.window(), &drop);
        QTRY_COMPARE(lab.scenario().model->info.name, "floor");
    }

    void panelsNeverCrowdEachOtherOut() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.expect({[](QWidget& dialog) { static_cast<QDialog&>(dialog).accept(); }});
        lab.trigger("tennis-ball.csv");
        const auto& form = *lab.find<QDockWidget>("parameterPanel").findChild<QScrollArea*>();
        for (const char* preset : {"stable-low-drop", "period-doubling"}) {
            lab.load(std::ranges::find(presets(), preset, &Preset::name)->scenario);
            for (const char* panel : {"chart_height", "chart_energy", "chart_phase", "bounce_table"}) {
                lab.window().document().setView(panel, true);
                QTest::qWait(20);
                QVERIFY2(lab.window().minimumSizeHint().height() <= 720, panel);
                QVERIFY2(form.horizontalScrollBar()->maximum() == 0, panel);
            }
        }
    }

    void shortcutsWorkFromAFieldThatHoldsNoNewText() {
        WindowDriver lab;
        lab.type("x", "0.4");
        lab.expect({[](QWidget& dialog) { QVERIFY(dialog.close()); }});
        lab.press(Qt::Key_E, Qt::ControlModifier);
        lab.press(Qt::Key_P);
        QCOMPARE(lab.scenario().pinned.size(), 1U);
    }

    void remembersTheLayout() {
        {
            WindowDriver lab;
            lab.window().resize(1333, 777);
            lab.window().addDockWidget(Qt::BottomDockWidgetArea, &lab.find<QDockWidget>("heightPanel"));
            lab.find<QDockWidget>("divergencePanel").close();
            QVERIFY(lab.window().close());
        }
        const WindowDriver lab(WindowDriver::Settings::Kept);
        QCOMPARE(lab.window().size(), QSize(1333, 777));
        QCOMPARE(lab.window().dockWidgetArea(&lab.find<QDockWidget>("heightPanel")),
                 Qt::BottomDockWidgetArea);
        QVERIFY(lab.find<QDockWidget>("divergencePanel").isHidden());
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
