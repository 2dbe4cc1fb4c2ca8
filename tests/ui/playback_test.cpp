#include "core/format/scenario_file.h"
#include "core/run/slice_limit.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/window_driver.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/charts/chart_view.h"
#include "ui/views/side/view2d.h"

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

View2D& sideView(const WindowDriver& lab) {
    return *lab.window().findChild<View2D*>();
}

bool isLit(const QImage& picture, QPointF pixel) {
    return qGray(picture.pixel(pixel.toPoint())) > 90;
}

} // namespace

/// The worker, the 2D view and the live charts, through the real window.
class PlaybackTest : public QObject {
    Q_OBJECT

private slots:
    void slicesSettleWhereTheyHelp() {
        // A frame costs `overhead` seconds, and `rate` more for each simulated second.
        const auto settled = [](double overhead, double rate) {
            SliceLimit limit(0.005, 1);
            for (int frame = 0; frame < 100; ++frame) {
                limit.learn(limit.longest(), overhead + rate * limit.longest());
            }
            return limit.longest();
        };
        // With no overhead, a frame's work is 25 ms. With a large one, it is two thirds motion.
        QVERIFY(std::abs(settled(0, 100) * 100 - 0.025) < 1e-6);
        QVERIFY(std::abs(settled(0, 0.01) * 0.01 - 0.025) < 1e-6);
        QVERIFY(std::abs(settled(0.2, 5) * 5 - 0.4) < 1e-6);

        // Balls that land in a heap cost more and more. Each slice is fitted to what the last one cost.
        SliceLimit heap(0.005, 1, true);
        for (const double rate : {10.0, 1000.0, 3000.0, 9000.0}) {
            heap.learn(heap.longest(), rate * heap.longest());
            QVERIFY(std::abs(heap.longest() * rate - 0.025) < 1e-6);
        }
    }

    void keysPlayStepAndReset() {
        WindowDriver lab;
        lab.press(Qt::Key_S);
        lab.press(Qt::Key_S);
        QTRY_COMPARE(lab.player().time(), 0.008);
        QCOMPARE(lab.find<QLabel>("clock").text(), "0.008 s");
        VERIFY_NEAR(lab.player().frame()->followedPosition().y, 0.95 - 9.81 * 0.008 * 0.008 / 2, 1e-15);

        lab.type("gravity", "5"); // the keys must still work with the focus in a field
        lab.press(Qt::Key_Space);
        WindowDriver::waitUntil([&] { return lab.player().time() > 0.1; });
        lab.press(Qt::Key_Space);
        QVERIFY(!lab.player().isPlaying());
        lab.press(Qt::Key_R);
        lab.waitForFrame();
        QCOMPARE(lab.player().time(), 0.0);
    }

    void switchesTheDrop() {
        WindowDriver lab;
        lab.trigger("switchStart");
        QCOMPARE(lab.scenario().parameters.number("x"), 0.0);
        lab.trigger("switchStart");
        QVERIFY(lab.scenario().parameters.number("x") > 0.1);
    }

    void playbackSpeedChangesNoBit() {
        WindowDriver lab;
        lab.type("speed", "1000");
        lab.player().setPlaying(true);
        WindowDriver::waitUntil([&] { return lab.player().time() > 50; });
        lab.type("speed", "0.01");
        lab.player().step();
        const auto frame = lab.player().frame();
        const auto unbroken = lab.scenario().model->start(lab.scenario().parameters);
        runTo(*unbroken, frame->time());
        std::vector<Point> expected(256);
        unbroken->positions(expected);
        QVERIFY(frame->positions == expected);
    }

    void aHeavyRunSlowsTimeAndYieldsToAnEdit() {
        WindowDriver lab;
        lab.type("balls", "1e6");
        lab.type("speed", "1000");
        lab.player().setPlaying(true);
        WindowDriver::waitUntil([&] { return lab.find<QLabel>("slowed").text().contains("cannot keep up"); });
        lab.type("balls", "3");
        lab.waitForFrame();
        QCOMPARE(lab.player().frame()->positions.size(), 3U);
    }

    void anAbsurdStepShowsProgressAndCanBeLeft() {
        WindowDriver lab;
        Scenario scenario = newScenario(modelNamed("floor"));
        scenario.parameters =
            parametersOf(*scenario.model, {{"height", 1e-9}, {"restitution", 1.0}, {"stop_height", 0.0}});
        scenario.view.set("single_step", 1000.0);
        lab.load(scenario);
        lab.player().step();
        WindowDriver::waitUntil([&] { return lab.find<QLabel>("slowed").text().contains("Working"); });
        lab.player().reset();
        lab.waitForFrame();
        QCOMPARE(lab.player().time(), 0.0);
    }

    void aRunThatBlowsUpSaysWhy() {
        WindowDriver lab;
        Scenario scenario = newScenario(modelNamed("spring"));
        scenario.parameters =
            parametersOf(*scenario.model, {{"model", "stepped"}, {"step", 0.5}, {"stiffness", 100.0}});
        scenario.view.set("speed", 1000.0);
        lab.load(scenario);
        lab.player().setPlaying(true);
        WindowDriver::waitUntil([&] { return !lab.player().isPlaying(); });
        const auto* message = lab.find<QWidget>("banner").findChild<QLabel*>();
        QVERIFY2(message->isVisible() && message->text().contains("too large"), qPrintable(message->text()));
        QVERIFY(lab.player().time() >= lab.player().recording().body.recent.back().t);
    }

    void drawsTheBallWhereItIs_data() {
        QTest::addColumn<double>("balls");
        QTest::newRow("discs") << 256.0;
        QTest::newRow("pixels") << 100000.0;
    }

    void drawsTheBallWhereItIs() {
        QFETCH(double, balls);
        WindowDriver lab;
        theme::setWindowStyle(theme::Style::Dark);
        const auto restore = qScopeGuard([] { theme::setWindowStyle(theme::Style::Light); });
        Scenario scenario = lab.scenario();
        scenario.parameters.set("balls", balls);
        scenario.view.set("trails", false);
        lab.load(scenario);
        lab.stepTo(0.3);
        const Viewport viewport = *sideView(lab).viewport();
        const QImage picture = sideView(lab).grab().toImage();
        const QPointF expected = viewport.pixel({0.3, 0.95 - 9.81 * 0.3 * 0.3 / 2});
        QVERIFY(isLit(picture, expected - QPointF(0.5, 0.5)));
        QVERIFY(!isLit(picture, viewport.pixel({0.3, 0.95})));
    }

    void aClickFollowsABallFromItsStart() {
        WindowDriver lab;
        lab.type("balls", "5");
        lab.type("spacing", "0.2");
        lab.stepTo(0.1);
        const double y = 0.95 - 9.81 * 0.1 * 0.1 / 2;
        QTest::mouseClick(&sideView(lab), Qt::LeftButton, {},
                          sideView(lab).viewport()->pixel({0.7, y}).toPoint());
        QTRY_COMPARE(lab.player().frame()->followedBody, 4U);
        QCOMPARE(lab.player().time(), 0.1);
        const Point first = lab.player().recording().body.channels[0].points().front();
        QCOMPARE(first.x, 0.0);
        VERIFY_NEAR(first.y, 0.7, 1e-15);
    }

    void theWheelZoomsAboutThePointer() {
        const WindowDriver lab;
        const QPointF pointer(200, 400);
        const Viewport before = *sideView(lab).viewport();
        QWheelEvent wheel(pointer, {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&sideView(lab), &wheel);
        const Viewport after = *sideView(lab).viewport();
        QVERIFY(after.scale > 2 * before.scale);
        VERIFY_NEAR(after.metres(pointer).x, before.metres(pointer).x, 1e-12);
        VERIFY_NEAR(after.metres(pointer).y, before.metres(pointer).y, 1e-12);
    }

    void theClassicTableGrowsByItsKnownFactor() {
        WindowDriver lab;
        lab.openPreset("classic-table");
        lab.stepTo(63);
        const QString note = chartIn(lab, "divergencePanel").spec().note;
        QVERIFY2(note.contains("×1.45 per second"), qPrintable(note));
    }

    void aChartReadsOutAndZooms() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.stepTo(6);
        ChartView& chart = chartIn(lab, "heightPanel");
        const auto& canvas = *chart.chart();
        QTRY_VERIFY(canvas.view().y.high >= 5 && canvas.view().y.high < 7);
        const QPointF pointer = canvas.positionOf({0.5, 2});
        QMouseEvent move(QEvent::MouseMove, pointer, pointer, {}, {}, {});
        QApplication::sendEvent(chart.viewport(), &move);
        QCOMPARE(chart.readout().value(0), "Time: 0.5 s");
        QVERIFY2(chart.readout().value(1).startsWith("Height: 3.77"),
                 qPrintable(chart.readout().value(1))); // 5 − g/8

        QTest::mousePress(chart.viewport(), Qt::LeftButton, {}, canvas.positionOf({1, 3}).toPoint());
        QTest::mouseRelease(chart.viewport(), Qt::LeftButton, {}, canvas.positionOf({3, 1}).toPoint());
        VERIFY_NEAR(canvas.view().x.low, 1, 0.05);
        VERIFY_NEAR(canvas.view().y.high, 3, 0.05);
        QTest::mouseDClick(chart.viewport(), Qt::LeftButton);
        QCOMPARE(canvas.view().x.low, 0.0);
    }

    void aBallAtRestDoesNotScrollItsBouncesAway() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.stepTo(100);
        QVERIFY(chartIn(lab, "heightPanel").spec().x.range == (Interval{0, 6}));
    }

    void oneClickOverlaysTheOtherModels() {
        WindowDriver lab;
        lab.load(newScenario(modelNamed("spring")));
        lab.stepTo(2);
        lab.trigger("compare_models");
        QTRY_COMPARE(chartIn(lab, "heightPanel").spec().series.size(), 3U);
        for (const ChartSeries& series : chartIn(lab, "heightPanel").spec().series) {
            QVERIFY(series.points.front().x == 0 && series.points.back().x > 1.9);
        }
    }
};

QTEST_MAIN(PlaybackTest)
#include "playback_test.moc"
