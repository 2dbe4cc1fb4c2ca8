#include "core/engine/throws.h"
#include "core/format/scenario_file.h"
#include "core/scenario/lesson.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/forms/parameter_field.h"
#include "ui/tools/aids/energy_bars.h"
#include "ui/tools/aids/gauges.h"
#include "ui/tools/aids/stopwatch.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/side/close_ups.h"
#include "ui/views/side/ghosts.h"
#include "ui/views/side/view2d.h"

#include <QComboBox>
#include <QToolButton>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

View2D& sideViewOf(const WindowDriver& lab) {
    return *lab.window().findChild<View2D*>();
}

/// All that the window says in words: in sight, in tooltips and in the menus that can be used.
QString wordsIn(const QWidget& window) {
    QStringList words;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->isVisible()) {
            words << widget->property("text").toString() << widget->property("plainText").toString()
                  << widget->toolTip();
        }
    }
    for (const QAction* action : window.findChildren<QAction*>()) {
        words << (action->isVisible() ? action->text() + action->toolTip() : QString());
    }
    return words.join('\n');
}

void answer(const WindowDriver& lab, const QString& text) {
    auto& field = lab.find<QLineEdit>("answer0", "pupilPanel");
    field.selectAll();
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

} // namespace

/// The aids, throws, the pupil's view and the worksheet, through the real window.
class LessonWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aPupilFindsAMysteryMassWithTheStopwatch() {
        WindowDriver lab;
        lab.trigger("mystery-mass");
        lab.waitForFrame();
        QVERIFY(!lab.player().isPlaying() && lab.player().time() == 0);
        QVERIFY(lab.find<QWidget>("stiffness", "pupilPanel").isVisible() &&
                !lab.find<QWidget>("mass").isVisible());
        QVERIFY(wordsIn(lab.window()).contains("What is the mass") &&
                !wordsIn(lab.window()).contains("2.35"));
        for (const char* withheld :
             {"sweep", "chart_energy", "period_readout", "importData", "pin", "prepareLesson"}) {
            QVERIFY2(!lab.find<QAction>(withheld).isVisible(), withheld);
        }
        lab.press(Qt::Key_5, Qt::ControlModifier);
        QCOMPARE(lab.scenario().view.text("instrument"), "none");

        const double period = 2 * pi * std::sqrt(2.35 / 40);
        lab.stepTo(period);
        lab.press(Qt::Key_F5);
        lab.stepTo(11 * period);
        lab.press(Qt::Key_F5);
        lab.stepTo(20);
        const double timed = lab.find<QLabel>("stopwatchFace").text().section(' ', 0, 0).toDouble() / 10;
        VERIFY_NEAR(timed, period, 1e-4);
        const auto& verdict = lab.find<QLabel>("verdict0", "pupilPanel");
        answer(lab, "2,1");
        QCOMPARE(verdict.text(), "Close: too low, by less than 15%.");
        answer(lab, QString::number(40 * timed * timed / (4 * pi * pi)));
        QCOMPARE(verdict.text(), "Right, to within 5%.");

        lab.trigger("pupilsView"); // and its question is closed
        QVERIFY(isPupilsView(lab.scenario()));
        lab.expect({WindowDriver::click(QMessageBox::Yes)});
        lab.trigger("pupilsView");
        QVERIFY(lab.find<QWidget>("mass").isVisible() && lab.find<QAction>("sweep").isVisible());
        QVERIFY(!lab.find<QAction>("reverse").isVisible()); // which a spring never has
    }

    void instrumentsAreCommandsInTheirMenu() {
        const WindowDriver lab;
        QCOMPARE(lab.find<QAction>("poincare").iconText(), "Poincaré Section");
        QCOMPARE(lab.find<QAction>("outcomes").iconText(), "Map of Outcomes");
    }

    void aSecondFormOfAControlKeepsAMystery() {
        WindowDriver lab;
        const Scenario table = parseScenario(
            R"({"format": "bouncelab", "version": 1, "system": "floor", )"
            R"("lesson": {"pupils_view": true, "controls": "table_amplitude", "questions": [{"mystery": "gravity"}]}})",
            "file");
        lab.load(table);
        QTRY_VERIFY(lab.find<QWidget>("table_amplitude", "pupilPanel").isVisible());
        QVERIFY(!lab.find<QWidget>("alternative", "pupilPanel").isVisible()); // Γ = Aω²/g
    }

    void aTeacherSavesALessonAndItsWorksheet() {
        WindowDriver lab;
        lab.load(scenarioOf(modelNamed("floor"), {{"restitution", 0.6543}}));
        lab.trigger("bounce_table");
        lab.stepTo(2);
        const auto prepare = [](QWidget& dialog) {
            dialog.findChild<QComboBox*>("role_height")->setCurrentText("Pupils change it");
            dialog.findChild<QComboBox*>("role_restitution")->setCurrentText("Mystery");
            dialog.findChild<QAbstractButton*>("addQuestion")->click();
            dialog.findChild<QWidget*>("questionText")->setProperty("plainText", "Is <b>energy</b> lost?");
            dialog.findChild<QAbstractButton*>("saveForPupils")->click();
        };
        lab.expect({prepare, WindowDriver::chooseFile(lab.path("lesson.bounce")),
                    WindowDriver::chooseFile(lab.path("sheet.pdf"))});
        lab.trigger("prepareLesson");
        lab.trigger("saveWorksheet");
        QVERIFY(!isPupilsView(lab.scenario()) && lab.window().isWindowModified());
        const QString sheet = outputOf("pdftotext", {lab.path("sheet.pdf"), "-"}).simplified();
        QVERIFY2(sheet.contains("1. Find this value: Restitution.") &&
                     sheet.contains("2. Is <b>energy</b> lost?") && sheet.contains("start height 5") &&
                     !sheet.contains("0.654"),
                 qPrintable(sheet));

        lab.expect({WindowDriver::click(QMessageBox::Discard)});
        QVERIFY(lab.window().open(lab.path("lesson.bounce")));
        lab.waitForFrame();
        QVERIFY(!lab.player().isPlaying() && lab.player().time() == 0);
        QCOMPARE(lab.find<QWidget>("pupilPanel").findChildren<ParameterField*>().size(), 1);
        QVERIFY(lab.find<QWidget>("bouncePanel").isHidden() && lab.find<QWidget>("heightPanel").isVisible());
        QTRY_VERIFY(wordsIn(lab.window()).contains("Is <b>energy</b> lost?"));
        QVERIFY(!wordsIn(lab.window()).contains("0.654"));
    }

    void theLessonDialogShowsWhetherBallsCollide() {
        WindowDriver lab;
        lab.load(scenarioOf(modelNamed("arena"), {{"collisions", true}}));
        QString words;
        lab.expect({[&](QWidget& dialog) {
            words = wordsIn(dialog);
            dialog.close();
        }});
        lab.trigger("prepareLesson");
        QVERIFY2(words.simplified().contains("Collisions On"), qPrintable(words));
    }

    void aWorksheetIsNotSavedUnderAnotherExtension() {
        WindowDriver lab;
        lab.expect({WindowDriver::chooseFile(lab.path("sheet.docx"))});
        lab.trigger("saveWorksheet");
        QVERIFY(lab.messages().value(0).contains("must end in .pdf"));
        QVERIFY(!QFile::exists(lab.path("sheet.docx")));
    }

    void onlyATeacherHasAButtonThatLeavesThePupilsView() {
        WindowDriver lab;
        lab.openPreset("damped-spring");
        lab.trigger("pupilsView");
        QTRY_VERIFY(lab.find<QWidget>("mass", "pupilPanel").isVisible()); // which the hint says to set
        const Scenario forPupils = lab.scenario();
        lab.find<QAbstractButton>("leavePupilsView").click();
        QTRY_VERIFY(!isPupilsView(lab.scenario()));
        lab.load(forPupils);
        QVERIFY(lab.window().findChild<QWidget*>("leavePupilsView") == nullptr);
    }

    void aHintSaysIfItNeedsTheArenasEditor() {
        for (const Preset& one : presets()) {
            for (const Question& question : questionsOf(one.scenario)) {
                const QString hint = QString::fromStdString(question.hint);
                const bool edits = one.scenario.model->info.name == "arena" &&
                                   (hint.contains("click") || hint.contains("drag"));
                QVERIFY2(!edits || hint.contains("outside the pupil's view"), qPrintable(one.name));
            }
        }
    }

    void undoAsksBeforeItShowsAMystery() {
        WindowDriver lab;
        lab.load(scenarioOf(modelNamed("floor")));
        lab.expect({[](QWidget& dialog) {
            dialog.findChild<QComboBox*>("role_restitution")->setCurrentText("Mystery");
            dialog.findChild<QAbstractButton*>("tryAsPupil")->click();
        }});
        lab.trigger("prepareLesson");
        for (const QMessageBox::StandardButton button : {QMessageBox::Cancel, QMessageBox::Yes}) {
            QVERIFY(isPupilsView(lab.scenario()));
            lab.expect({WindowDriver::click(button)});
            lab.trigger("undo");
        }
        QVERIFY(!isPupilsView(lab.scenario()));
        lab.trigger("redo");
        QVERIFY(isPupilsView(lab.scenario()) && lab.messages().size() == 2);
    }

    void undoDoesNotKnowTheSwitchByItsName() {
        WindowDriver lab;
        lab.openPreset("mystery-mass");
        lab.window().document().edit(&Scenario::parameters, lab.scenario().parameters.with("stiffness", 50.0),
                                     0, "Switch the View");
        lab.trigger("undo");
        QVERIFY(lab.scenario().parameters.number("stiffness") == 40 && lab.messages().isEmpty());
    }

    void aGrabbedBallIsDroppedOrThrownAndThatIsAnEdit() {
        WindowDriver lab;
        lab.load(scenarioOf(modelNamed("floor")));
        lab.stepTo(0.5);
        View2D& view = sideViewOf(lab);
        const auto centreAt = [&](double height) { return view.viewport()->pixel({0, height + 0.3}); };
        const double pixel = 1 / view.viewport()->scale;
        dragWithMouse(view, centreAt(5 - 9.81 / 8), centreAt(2), 150);
        QCOMPARE(throwsOf(lab.scenario().parameters).size(), 1U);
        const Throw dropped = throwsOf(lab.scenario().parameters).front();
        QVERIFY(dropped.t == 0.5 && dropped.velocity[1] == 0 &&
                lab.scenario().parameters.number("height") == 5);
        VERIFY_NEAR(dropped.place[1], 2, 2 * pixel);
        lab.stepTo(0.25);
        VERIFY_NEAR(lab.player().frame()->followed.state[0], 5 - 9.81 / 32, 1e-14);
        lab.stepTo(1);
        VERIFY_NEAR(lab.player().frame()->followed.state[0], dropped.place[1] - 9.81 / 8, 1e-14);

        // The floor stops the hand.
        dragWithMouse(view, centreAt(2 - 9.81 / 8), centreAt(-0.45), 150);
        QVERIFY(throwsOf(lab.scenario().parameters).at(1).place[1] >= 0);
        lab.trigger("undo");
        WindowDriver::waitUntil([&] { return !lab.player().destination(); });

        QTest::mousePress(&view, Qt::LeftButton, {}, centreAt(2 - 9.81 / 8).toPoint());
        for (const double height : {1.2, 1.6, 2.0, 2.4}) {
            QThread::msleep(3);
            moveMouse(view, centreAt(height), Qt::LeftButton);
        }
        QTest::mouseRelease(&view, Qt::LeftButton, {}, centreAt(2.4).toPoint());
        QVERIFY(throwsOf(lab.scenario().parameters).at(1).velocity[1] > 0);
        lab.trigger("removeThrows");
        QVERIFY(lab.scenario().parameters == modelNamed("floor").defaults());
    }

    void playingStopsOrLoopsAtTheDuration() {
        WindowDriver lab;
        Scenario scenario = scenarioOf(modelNamed("spring"));
        scenario.about.set("duration", 0.3);
        lab.load(scenario);
        lab.trigger("atEnd1");
        for (int round = 0; round < 2; ++round) { // the second time, Play begins anew
            double earliest = 1;
            const auto watch = connect(&lab.player(), &Player::updated,
                                       [&] { earliest = std::min(earliest, lab.player().time()); });
            lab.trigger("play");
            WindowDriver::waitUntil([&] { return !lab.player().isPlaying(); });
            disconnect(watch);
            QVERIFY(lab.player().time() == 0.3 && (round == 0 || earliest < 0.3));
        }
        lab.trigger("atEnd2");
        lab.trigger("play");
        WindowDriver::waitUntil([&] { return lab.player().time() < 0.3; });
        WindowDriver::waitUntil([&] { return lab.player().time() == 0.3; });
        WindowDriver::waitUntil([&] { return lab.player().time() < 0.3; });
        QVERIFY(lab.player().isPlaying() && lab.player().furthestTime() == 0.3);
    }

    void energyBarsStayLevelAndTheirZeroIsDragged() {
        WindowDriver lab;
        lab.openPreset("damped-spring");
        QVERIFY(!lab.find<QWidget>("aidColumn").isVisible());
        lab.trigger("energy_bars");
        const auto& bars = lab.find<EnergyBars>("energyBars");
        const double zero = lab.scenario().view.number("height_zero");
        for (const double t : {0.5, 0.75, 6.0}) {
            lab.stepTo(t);
            QCOMPARE(bars.bars().size(), 5U);
            VERIFY_NEAR(bars.bars().back().value, 9.81 * (0.5 - zero) + 5, 1e-12);
            for (const EnergyBars::Bar& bar : bars.bars()) {
                QVERIFY(bar.value >= 0 && bar.value <= bars.bars().back().value);
            }
        }
        View2D& view = sideViewOf(lab);
        const Viewport shown = view.viewport().value();
        const QPointF tag(0.22 * view.width(), shown.pixel({0, zero}).y() - 8);
        dragWithMouse(view, tag, tag - QPointF(0, 0.5 * shown.scale));
        const double moved = lab.scenario().view.number("height_zero");
        VERIFY_NEAR(moved, zero + 0.5, 3 / shown.scale);
        lab.trigger("chart_energy");
        VERIFY_NEAR(chartIn(lab, "energyPanel").spec().series.at(1).points.front().y, 9.81 * (0.5 - moved),
                    1e-12);
    }

    void theRulerAndTheProtractorFollowTheMouse() {
        WindowDriver lab;
        lab.load(scenarioOf(modelNamed("bowl")));
        Document& document = lab.window().document();
        document.setView("ruler_points", std::vector{0.5, 0.5, 0.5, 1.0});
        lab.trigger("ruler");
        View2D& view = sideViewOf(lab);
        const Viewport shown = view.viewport().value();
        dragWithMouse(view, shown.pixel({0.5, 1}), shown.pixel({0.8, 0.9}));
        dragWithMouse(view, shown.pixel({0.65, 0.7}), shown.pixel({0.45, 0.7}));
        const std::array expected{0.3, 0.5, 0.6, 0.9};
        for (std::size_t i = 0; i < expected.size(); ++i) {
            VERIFY_NEAR(lab.scenario().view.numbers("ruler_points").at(i), expected[i], 3 / shown.scale);
        }
        document.setView("protractor_points", std::vector{-0.8, 0.5, -0.4, 0.5, -0.5, 0.9});
        lab.trigger("protractor");
        dragWithMouse(view, shown.pixel({-0.5, 0.9}), shown.pixel({-0.5, 0.8}));
        const std::vector<double> at = lab.scenario().view.numbers("protractor_points");
        VERIFY_NEAR(degreesAt({at[0], at[1]}, {at[2], at[3]}, {at[4], at[5]}), 45, 2);
        VERIFY_NEAR(degreesAt({1, 1}, {1, 5}, {1 - std::sqrt(3), 0}), 120, 1e-12);
        QVERIFY(!lab.window().isWindowModified());
    }

    void theRulerAndTheProtractorFollowTheKeys() {
        WindowDriver lab;
        lab.load(scenarioOf(modelNamed("bowl")));
        Document& document = lab.window().document();
        document.setView("ruler_points", std::vector{0.5, 0.5, 0.5, 1.0});
        document.setView("protractor_points", std::vector{-0.8, 0.5, -0.4, 0.5, -0.5, 0.9});
        lab.trigger("ruler");
        lab.trigger("protractor");
        QVERIFY(lab.find<QAction>("ruler").toolTip().contains("F4"));
        const auto numbers = [&](const char* key) { return lab.scenario().view.numbers(key); };

        for (const Qt::Key key : {Qt::Key_F4, Qt::Key_Left, Qt::Key_Return, Qt::Key_Return}) {
            lab.press(key);
        }
        lab.press(Qt::Key_Down, Qt::ControlModifier);
        const std::vector<double> ruler = numbers("ruler_points");
        const double step = 0.5 - ruler[0];
        QVERIFY(step > 0 && ruler[2] == ruler[0]);
        VERIFY_NEAR(ruler[3] - ruler[1], 0.5 - step / 10, 1e-12);

        for (const Qt::Key key : {Qt::Key_F4, Qt::Key_Return, Qt::Key_Up, Qt::Key_Escape, Qt::Key_Up}) {
            lab.press(key);
        }
        const std::array expected{-0.8, 0.5, -0.4, 0.5 + step, -0.5, 0.9};
        for (std::size_t i = 0; i < expected.size(); ++i) {
            VERIFY_NEAR(numbers("protractor_points").at(i), expected[i], 1e-12);
        }
        QVERIFY(numbers("ruler_points") == ruler && lab.scenario().view.number("pan_y") > 0);
    }

    void theStrobeAndTheReadoutShowTheMotion() {
        WindowDriver lab;
        lab.load(scenarioOf(modelNamed("floor"), {{"restitution", 1.0}}));
        lab.trigger("period_readout");
        lab.stepTo(9.05);
        const std::vector<Sample> flashes =
            flashesOf(*lab.scenario().model, lab.player().recording().body, 1.05, 0.1);
        QCOMPARE(flashes.size(), 11U);
        for (std::size_t i = 0; i < flashes.size(); ++i) {
            VERIFY_NEAR(flashes[i].state[0], 5 - 9.81 / 200 * static_cast<double>(i * i), 1e-12);
        }
        QCOMPARE(lab.find<QLabel>("swingReadout").text(), "Period 2.019 s\nAmplitude 2.5 m");
        const QImage plain = sideViewOf(lab).picture({600, 500}, 1);
        lab.trigger("strobe");
        QVERIFY(sideViewOf(lab).picture({600, 500}, 1) != plain);
    }

    void aLegendHidesACurveAndAPlanetSetsGravity() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.stepTo(2);
        ChartView& chart = chartIn(lab, "energyPanel");
        chart.refresh();
        QPoint entry(0, 10);
        while (entry.x() < chart.width() && chart.chart()->legendEntryAt(entry) != "Gravitational") {
            ++entry.rx();
        }
        const auto orange = [&] { return pixelsOf(chart.grab().toImage(), theme::orange).size(); };
        const qsizetype shown = orange();
        QVERIFY(shown > 200);
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, entry + QPoint(4, 0));
        QVERIFY2(orange() < shown / 3, qPrintable(QString::number(orange()))); // the ball at the cursor stays
        QCOMPARE(lab.player().time(), 2.0);
        QCOMPARE(lab.scenario().view.text("hidden_curves"), "energy: Gravitational");
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, entry + QPoint(4, 0));
        QVERIFY(orange() > 200);

        QMenu* planets = lab.find<QToolButton>("namedValues", "gravity").menu();
        QVERIFY(planets->actions().at(1)->text().startsWith("Moon"));
        planets->actions().at(1)->trigger();
        QCOMPARE(lab.scenario().parameters.number("gravity"), 1.62);
        auto& gamma = lab.find<QLineEdit>("alternative", "table_amplitude");
        gamma.selectAll();
        QTest::keyClicks(&gamma, "2");
        QTest::keyClick(&gamma, Qt::Key_Return);
        VERIFY_NEAR(lab.scenario().parameters.number("table_amplitude"), 2 * 1.62 / (9 * pi * pi), 1e-16);
    }

    void thePaddleBallShowsItsTwinAndItsLastImpact() {
        WindowDriver lab;
        lab.openPreset("swinging-triangle");
        lab.stepTo(15);
        lab.stepTo(12); // the twin goes back too
        const Frame& frame = *lab.player().frame();
        const Parameters& values = lab.scenario().parameters;
        const auto twin = lab.scenario().model->start(values.with("y", 1.5 + 1e-6));
        runTo(*twin, 12);
        QVERIFY(frame.twin == twin->sample(0));
        QVERIFY(std::abs(frame.twin->state[1] - frame.followed.state[1]) > 0.01);

        // The lever arm is how far the lowest corner lies to the side of the centre.
        const auto [after, figure] = lastImpactOf(frame, lab.player().recording().body).value();
        Point lowest{0, 1};
        for (int corner = 0; corner < 3; ++corner) {
            const double turn = after.state[2] + 2 * pi * corner / 3;
            lowest = std::cos(turn) < lowest.y ? Point{-std::sin(turn), std::cos(turn)} : lowest;
        }
        VERIFY_NEAR(figure.lever, 0.3 * lowest.x, 1e-9);
        VERIFY_NEAR(figure.impulse * figure.lever, values.number("mass") * 0.3 * 0.3 / 4 * figure.spinChange,
                    1e-9);

        // On a laptop the triangle, whose side is √3 of its radius, is over 100 pixels wide in the close-up.
        const QImage picture = sideViewOf(lab).picture({660, 630}, 1);
        QVERIFY(static_cast<double>(pixelsOf(picture.copy(0, 440, 200, 190), theme::orange).size()) >
                0.8 * 100 * 100 * std::sqrt(3) / 4);
    }
};

QTEST_MAIN(LessonWindowTest)
#include "lesson_window_test.moc"
