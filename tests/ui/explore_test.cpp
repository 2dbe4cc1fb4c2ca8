#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/recovery.h"
#include "ui/tools/start/start_handles.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/charts/chart_view.h"
#include "ui/views/scene3d/view3d.h"
#include "ui/views/side/view2d.h"

#include <QSlider>

using namespace bouncelab;
using namespace bouncelab::testing;

/// Going back and forth in time, dragging the start, pinned runs and recovery, through the real window.
class ExploreTest : public QObject {
    Q_OBJECT

private slots:
    void scrubbingGivesTheBitsOfAnUnbrokenRun() {
        WindowDriver lab;
        auto& timeline = lab.find<QSlider>("timeline");
        for (const Model* model : catalogue()) {
            lab.load(newScenario(*model));
            for (const double share : {0.75, 0.25, 0.5}) {
                timeline.setValue(qRound(share * timeline.maximum()));
                const double t = share * lab.scenario().duration();
                WindowDriver::waitUntil([&] { return lab.player().time() == t; });
                const auto unbroken = model->start(model->defaults());
                runTo(*unbroken, t);
                QVERIFY(lab.player().frame()->followed == unbroken->sample(lab.scenario().followedBody()));
            }
        }
    }

    void stepsFromImpactToImpact() {
        WindowDriver lab;
        lab.load(newScenario(modelNamed("floor")));
        const double fall = std::sqrt(2 * 5 / 9.81);
        const auto reaches = [&](double t) {
            return QTest::qWaitFor([&] { return std::abs(lab.player().time() - t) < 1e-13; }, patience);
        };
        lab.press(Qt::Key_Period);
        lab.press(Qt::Key_Period);
        QVERIFY(reaches(fall * 2.4));
        lab.press(Qt::Key_Comma);
        QVERIFY(reaches(fall));
        lab.press(Qt::Key_S, Qt::ShiftModifier);
        QVERIFY(reaches(fall - 0.004));
        lab.press(Qt::Key_Comma);
        QVERIFY(reaches(0));
    }

    void aClickOnAChartSeeksAndTheCursorIsShared() {
        WindowDriver lab;
        lab.stepTo(20);
        ChartView& height = chartIn(lab, "heightPanel");
        const auto& canvas = *height.chart();
        QTRY_COMPARE(canvas.view().x.high, 30.0);
        const QPointF place(canvas.positionOf({12, 0}).x(), canvas.plotArea().center().y());
        moveMouse(*height.viewport(), place, {});
        const TimeMark pointer = chartIn(lab, "divergencePanel").spec().marks.back();
        QCOMPARE(pointer.kind, TimeMark::Kind::Pointer);
        VERIFY_NEAR(pointer.t, 12, 1e-9);
        QTest::mouseClick(height.viewport(), Qt::LeftButton, {}, place.toPoint());
        QTRY_VERIFY(std::abs(lab.player().time() - 12) < 0.2);
        QVERIFY(height.spec().series.front().points.back().x > 19.9);
    }

    void dragsTheStartAndItsVelocityInTheSideView() {
        WindowDriver lab;
        const Scenario before = lab.scenario();
        auto& view = *lab.window().findChild<View2D*>();
        dragWithMouse(view, view.viewport()->pixel({0.3, 0.95}), view.viewport()->pixel({-0.5, 0.6}));
        VERIFY_NEAR(lab.scenario().parameters.number("x"), -0.5, 0.011);
        VERIFY_NEAR(lab.scenario().parameters.number("height"), 0.6, 0.011);

        lab.waitForFrame();
        const auto places =
            lab.window().findChild<StartHandles*>()->editor().places(StartHandles::projectionOf(view));
        dragWithMouse(view, places->arrowTip.value(), places->ball + QPointF(80, -80));
        QVERIFY(lab.scenario().parameters.number("vx") > 0.5);
        VERIFY_NEAR(lab.scenario().parameters.number("vy") / lab.scenario().parameters.number("vx"), 1, 0.1);
        lab.trigger("undo");
        lab.trigger("undo");
        QVERIFY(lab.scenario() == before);

        lab.waitForFrame();
        dragWithMouse(view, view.viewport()->pixel({0.3, 0.95}), view.viewport()->pixel({0.95, -0.1}));
        QVERIFY(lab.scenario().model->check(lab.scenario().parameters).empty());
    }

    void dragsTheStartInTheSolidView() {
        WindowDriver lab;
        lab.load(newScenario(modelNamed("trampoline")));
        QTRY_VERIFY(lab.window().findChild<View3D*>() != nullptr &&
                    lab.window().findChild<View3D*>()->isVisible());
        auto& view = *lab.window().findChild<View3D*>();
        const double radius = lab.scenario().parameters.number("ball_radius");
        const Parameters camera = lab.scenario().view;
        dragWithMouse(view, view.camera()->pixel({0, lab.scenario().parameters.number("height") + radius, 0}),
                      view.camera()->pixel({0, 0.5 + radius, 0}));
        VERIFY_NEAR(lab.scenario().parameters.number("height"), 0.5, 0.02);
        QVERIFY(lab.scenario().view == camera);
    }

    void aPinnedRunStaysOnTheChartsAndIsSaved() {
        WindowDriver lab;
        lab.load(newScenario(modelNamed("floor")));
        lab.press(Qt::Key_P);
        lab.type("restitution", "0.5");
        lab.stepTo(3);
        const ChartSpec spec = chartIn(lab, "heightPanel").spec();
        QCOMPARE(spec.series.size(), 2U);
        for (const auto& [series, name, peak] : {std::tuple{spec.series[0], "Restitution 0.5", 5 * 0.25},
                                                 {spec.series[1], "Restitution 0.7", 5 * 0.49}}) {
            QCOMPARE(series.name, name);
            VERIFY_NEAR(std::ranges::max(pointsWithin(series, {1.1, 2.5}), {}, &Point::y).y, peak, 0.005);
        }
        QVERIFY(parseScenario(scenarioText(lab.scenario()), "a") == lab.scenario());
        lab.trigger("undo");
        lab.trigger("undo");
        QVERIFY(lab.scenario().pinned.empty());
    }

    void marksAndExplainsTheTrustHorizon() {
        WindowDriver lab;
        lab.stepTo(60);
        const TimeMark mark = chartIn(lab, "heightPanel").spec().marks.front();
        QCOMPARE(mark.kind, TimeMark::Kind::Horizon);
        VERIFY_NEAR(mark.t, std::log(0.02 / 1e-16) / 1.22, 6); // rounding error, grown at the known exponent
        QVERIFY(lab.find<QLabel>("counts").text().contains("rounding has moved ball 128"));

        lab.openPreset("stable-low-drop");
        lab.stepTo(200);
        QVERIFY(!lab.player().recording().trustHorizon);
    }

    void offersUnsavedWorkBackAfterACrash() {
        const QString left = "/crashed.bounce";
        {
            WindowDriver lab;
            lab.type("x", "0.41");
            const auto copies = [] { return QDir(Recovery::folder()).entryInfoList({"*.bounce"}); };
            QTRY_COMPARE(copies().size(), 1);
            lab.window().offerRecovery();
            QVERIFY2(lab.messages().isEmpty(), "a living window's work is not on offer");
            QVERIFY(QFile::copy(copies().front().filePath(), Recovery::folder() + left));
        }
        {
            WindowDriver lab;
            lab.expect({WindowDriver::click(QMessageBox::Yes)});
            lab.window().offerRecovery();
            QCOMPARE(lab.scenario().parameters.number("x"), 0.41);
            QVERIFY(lab.window().isWindowModified());
        }
        QCOMPARE(QDir(Recovery::folder()).entryList(QDir::Files), QStringList());
    }
};

QTEST_MAIN(ExploreTest)
#include "explore_test.moc"
