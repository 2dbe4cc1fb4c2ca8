#include "core/engine/place.h"
#include "core/systems/sheet/sheet_model.h"
#include "core/systems/swing/swing_model.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/player.h"
#include "ui/tools/start/start_handles.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/charts/run_charts.h"
#include "ui/views/scene3d/scene_palette.h"
#include "ui/views/scene3d/view3d.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/drawing/colour_ramp.h"

#include <QGraphicsScene>
#include <QScopeGuard>
#include <QScreen>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

View3D& viewOf(const WindowDriver& lab) {
    return lab.find<View3D>({});
}

/// What the display holds, which is all that tells whether an OpenGL widget has reached it.
QImage displayed(QWidget& widget) {
    const QPoint corner = widget.mapToGlobal(QPoint());
    return widget.screen()->grabWindow(0, corner.x(), corner.y(), widget.width(), widget.height()).toImage();
}

int distance(QRgb a, QRgb b) {
    return std::max(
        {std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))});
}

/// The pixels that differ by more than rounding.
int differing(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            count += distance(a.pixel(x, y), b.pixel(x, y)) > 2 ? 1 : 0;
        }
    }
    return count;
}

void drag(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {}) {
    for (const auto& [type, at] : {std::pair{QEvent::MouseButtonPress, from},
                                   {QEvent::MouseMove, (from + to) / 2},
                                   {QEvent::MouseMove, to},
                                   {QEvent::MouseButtonRelease, to}}) {
        QMouseEvent event(type, at, widget.mapToGlobal(at),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, modifiers);
        QApplication::sendEvent(&widget, &event);
    }
}

Vector3 vectorOf(const WindowDriver& lab, const std::string& prefix) {
    const Parameters& parameters = lab.scenario().parameters;
    return {parameters.number(prefix + "x"), parameters.number(prefix + "y"),
            parameters.number(prefix + "z")};
}

ChartSpec chartOf(const WindowDriver& lab, const char* name) {
    const Player& player = lab.window().player();
    const Frame& frame = *player.frame();
    return runChart(
        name, {lab.scenario(), player.recording(), frame.followed, frame.stage.get(), true, {}, &frame});
}

} // namespace

/// The scenes of the systems that move in three dimensions.
class SpatialSceneTest : public QObject {
    Q_OBJECT

private slots:
    void bothPathsPutTheSamePictureOnTheDisplay() {
        const auto restore = qScopeGuard([] { chooseDrawingPath(DrawingPath::Automatic); });
        WindowDriver lab;
        for (const auto& [preset, t] :
             {std::pair{"ripples", 0.5}, {"two-to-one", 12.0}, {"trampoline", 0.62}}) {
            lab.openPreset(preset);
            lab.stepTo(t);
            lab.trigger("arrows");
            View3D& view = viewOf(lab);
            const auto settledBy = [&](const char* action) {
                const std::uint64_t before = view.drawnCount();
                lab.trigger(action);
                // Software draws once more, with smooth edges.
                WindowDriver::waitUntil(
                    [&] { return view.drawnCount() >= before + (hasGraphicsCard() ? 1 : 2); });
                QTest::qWait(600);
                return displayed(view);
            };
            lab.trigger("drawingPath2");
            const QImage direct = settledBy("drawingPath1");
            QVERIFY(view.drawsDirectly() && chosenDrawingPath() == DrawingPath::Direct);
            const std::uint64_t drawn = view.drawnCount();
            view.repaint();
            QTest::qWait(400);
            QCOMPARE(view.drawnCount(), drawn);
            const QImage readBack = settledBy("drawingPath2");
            QVERIFY(!view.drawsDirectly() && shareOf(readBack, Qt::white) < 0.99);
            QCOMPARE(differing(direct, readBack), 0);
        }
    }

    void graphicsCardDrawsDirectlyByItself() {
        WindowDriver lab;
        lab.openPreset("pull-to-the-middle");
        lab.stepTo(0.5);
        QCOMPARE(viewOf(lab).drawsDirectly(), hasGraphicsCard());
        View3D view(lab.window().document(), lab.window().player(), true);
        view.resize(500, 400);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view) && view.drawsDirectly());
        const QImage direct = view.grab().toImage();
        view.setDrawingPath(DrawingPath::ReadBack);
        QVERIFY(shareOf(direct, Qt::white) < 0.9);
        QCOMPARE(differing(direct, view.grab().toImage()), 0);
    }

    void sceneFollowsTheStyleOnScreenAndInFiles() {
        const auto restore = qScopeGuard([] { theme::setWindowStyle(theme::Style::Light); });
        WindowDriver lab;
        for (const char* preset : {"butterfly-effect", "ripples", "damped-spring"}) {
            lab.openPreset(preset);
            QWidget& view =
                lab.find<View2D>({}).isVisible() ? static_cast<QWidget&>(lab.find<View2D>({})) : viewOf(lab);
            for (const auto& [style, backdrop] : {std::pair{theme::Style::Dark, theme::sceneBackground},
                                                  {theme::Style::Light, QColor(Qt::white)}}) {
                theme::setWindowStyle(style);
                QVERIFY2(shareOf(view.grab().toImage(), backdrop) > 0.1, preset);
            }
        }
        const auto file = [&](theme::Style style) { return viewOf(lab).picture({400, 300}, 1, style); };
        QVERIFY(shareOf(file(theme::Style::Dark), theme::sceneBackground) > 0.2);
        QVERIFY(shareOf(file(theme::Style::Light), Qt::white) > 0.2 && !file(theme::Style::Light).allGray());
        QVERIFY(shareOf(file(theme::Style::Print), Qt::white) > 0.2 && file(theme::Style::Print).allGray());
    }

    /// A heavy ball rests in the middle, so the sheet's height is −(W/2πT)·ln(R/s) at a distance s.
    void colourOfTheSheetReadsAsItsHeight() {
        WindowDriver lab;
        lab.load(scenarioOf(sheetModel(),
                            {{"mass", 30.0}, {"y", 0.3}, {"sheet_damping", 400.0}, {"cells", 96.0}}));
        lab.stepTo(8);
        lab.trigger("topView");
        lab.trigger("sheetColour1");
        QCOMPARE(lab.scenario().view.text("sheet_colour"), "height");
        const Frame& frame = *lab.window().player().frame();
        const Tinting scale =
            frame.stage->solid()->build(frame, {.colouring = Colouring::Height}).relief->scale.value();
        const auto stops = ScenePalette::of(theme::Style::Light).stopsOf(scale);
        const auto colourAt = [&](const Vector3& point) {
            return viewOf(lab).grab().toImage().pixel(viewOf(lab).camera()->pixel(point).toPoint());
        };
        for (const double z : {0.5625, 0.9375, 1.3125}) { // in the middle of cells of the weave
            const double depth =
                30 * 9.81 / (2 * std::numbers::pi * 600) * std::log(1.5 / std::hypot(0.0625, z));
            const QRgb expected = rampColour(stops, 0.5 - 0.5 * std::sqrt(depth / scale.greatest));
            QVERIFY(distance(colourAt({0.0625, -depth, z}), expected) < 12);
        }
        lab.trigger("sheetColour2");
        QVERIFY(distance(colourAt({0.0625, -0.03, 0.9375}),
                         ScenePalette::of(theme::Style::Light).stopsOf({})[0]) < 12);

        QVERIFY(lab.find<QAction>("sheetColour").isVisible());
        lab.press(Qt::Key_V);
        QVERIFY(!lab.find<QAction>("sheetColour").isVisible() &&
                !lab.find<QAction>("drawingPath").isVisible());
        lab.openPreset("trampoline");
        QVERIFY(!lab.find<QAction>("sheetColour").isVisible());
    }

    void shadowAndDropLineAreStraightUnderTheBall() {
        WindowDriver lab;
        lab.load(scenarioOf(sheetModel(), {{"x", 0.5625}, {"z", 0.5625}, {"y", 1.5}}));
        const QImage image = viewOf(lab).picture(viewOf(lab).size(), 1, theme::Style::Light);
        const auto greyAt = [&](const Vector3& point) {
            return qGray(image.pixel(viewOf(lab).camera()->pixel(point).toPoint()));
        };
        for (const Vector3& aside : {Vector3(0.125, 0, 0), Vector3(-0.125, 0, 0), Vector3(0, 0, 0.125)}) {
            const Vector3 foot(0.5625, 0, 0.5625);
            QVERIFY(greyAt(foot + aside) < 0.8 * greyAt(foot + 4 * aside));
        }
        int darkest = 255;
        for (int step = 0; step < 50; ++step) {
            darkest = std::min(darkest, greyAt({0.5625, 0.9 + 0.004 * step, 0.5625}));
        }
        QVERIFY(darkest < 160);
    }

    void ballIsDraggedAndThrownInSpace() {
        WindowDriver lab;
        lab.load(scenarioOf(sheetModel(), {{"x", 0.2}, {"z", -0.1}}));
        View3D& view = viewOf(lab);
        const Scenario before = lab.scenario();
        const auto pixel = [&](const Vector3& point) { return view.camera()->pixel(point); };
        const auto moveBy = [&](const Vector3& grabbed, const Vector3& step,
                                Qt::KeyboardModifier modifiers = Qt::NoModifier) {
            const Vector3 start = vectorOf(lab, "");
            drag(view, pixel(grabbed), pixel(grabbed + step), modifiers);
            lab.waitForFrame();
            return (vectorOf(lab, "") - start - step).norm();
        };
        const auto ball = [&] { return vectorOf(lab, ""); };
        VERIFY_NEAR(moveBy(ball(), -0.6 * view.camera()->right() + Vector3(0, -0.2, 0)), 0, 0.01);
        const double height = ball().y();
        VERIFY_NEAR(moveBy({ball().x(), 0, ball().z()}, {0.3, 0, 0.5}), 0, 0.01);
        view.lookFrom(0.5, 0.7);
        VERIFY_NEAR(moveBy(ball(), {0.2, 0, -0.7}, Qt::ShiftModifier), 0, 0.01);
        view.resetCamera();
        QCOMPARE(ball().y(), height);
        QVERIFY(lab.scenario().view == before.view);

        const auto places = [&] {
            return lab.find<StartHandles>({}).editor().places(StartHandles::projectionOf(view)).value();
        };
        const Vector3 way = 0.6 * view.camera()->right() + Vector3(0, 0.8, 0);
        drag(view, places().arrowTip.value(), pixel(ball() + way));
        lab.waitForFrame();
        const Vector3 thrown = vectorOf(lab, "v");
        QVERIFY(thrown.norm() > 1 && thrown.normalized().dot(way) > 0.995);
        drag(view, places().arrowTip.value(), places().arrowTip.value() + QPointF(-20, 10),
             Qt::ShiftModifier);
        QVERIFY(vectorOf(lab, "v").y() == thrown.y() && vectorOf(lab, "v") != thrown);
        for (int edit = 0; edit < 5; ++edit) {
            lab.trigger("undo");
        }
        QVERIFY(lab.scenario() == before);

        lab.waitForFrame();
        drag(view, pixel(ball()), pixel(ball() - Vector3(0, 2, 0)));
        QVERIFY(ball().y() >= 0.3);

        lab.load(scenarioOf(swingModel()));
        lab.trigger("topView");
        VERIFY_NEAR(moveBy(ball(), {-0.1, 0, 0.3}), 0, 0.01);
    }

    void levelDragStaysNearFromAnyHeight() {
        WindowDriver lab;
        for (const double pitch : {0.0, 0.17, 0.2, 0.36, 0.5}) {
            lab.load(scenarioOf(sheetModel()));
            viewOf(lab).lookFrom(0, pitch);
            const QPointF ball = viewOf(lab).camera()->pixel({0, 1.3, 0});
            drag(viewOf(lab), ball, ball + QPointF(0, -20), Qt::ShiftModifier);
            const Vector3 start = vectorOf(lab, "");
            QVERIFY(start.y() == 1.3 && start.z() < -0.1 && start.z() > -0.8);
        }
    }

    void ballIsDrawnUnderThePointerThroughoutADrag() {
        WindowDriver lab;
        lab.load(scenarioOf(swingModel()));
        View3D& view = viewOf(lab);
        const QPoint from = view.camera()->pixel({0.3, -1.5, 0}).toPoint();
        const QPoint to = view.camera()->pixel({0.8, -1.6, -0.25}).toPoint();
        QTest::mousePress(&view, Qt::LeftButton, {}, from);
        QMouseEvent move(QEvent::MouseMove, to, view.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(&view, &move);
        lab.waitForFrame();
        const QRgb colour = view.grab().toImage().pixel(to);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, to);
        QVERIFY(qRed(colour) > qBlue(colour) + 100);
    }

    void trailShowsWhereTheBallHasBeen() {
        WindowDriver lab;
        // A cone of radius 1, at the depth where the spring holds the weight.
        static constexpr double depth = 1.05;
        const double distance = std::hypot(1, depth);
        lab.load(scenarioOf(swingModel(), {{"stiffness", 9.81 / depth / (1 - 1 / distance)},
                                           {"x", 1.0},
                                           {"y", -depth},
                                           {"vz", std::sqrt(9.81 / depth)}}));
        lab.stepTo(std::numbers::pi / std::sqrt(9.81 / depth));
        const auto marked = [&](double z) {
            const QImage image = viewOf(lab).picture(viewOf(lab).size(), 1, theme::Style::Light);
            const QRgb colour = image.pixel(viewOf(lab).camera()->pixel({0, -depth, z}).toPoint());
            return qRed(colour) > qGreen(colour) + 8;
        };
        QVERIFY(marked(1) && !marked(-1));
        lab.trigger("trails");
        QVERIFY(!marked(1));
    }

    void chartsShowTheCutAndTheEnergysWay() {
        WindowDriver lab;
        lab.load(scenarioOf(sheetModel()));
        lab.stepTo(0.5227);
        const ChartSpec cut = chartOf(lab, "cut");
        const Point lowest = std::ranges::min(cut.series[0].points, {}, &Point::y);
        VERIFY_NEAR(lowest.x, 0, 1e-12);
        VERIFY_NEAR(lowest.y, 0.1160 - 0.3, 0.002);
        QVERIFY((cut.series[0].points.front() == Point{-1.5, 0}) && cut.y.range->contains(lowest.y));

        lab.stepTo(1.0281);
        const ChartSpec energy = chartOf(lab, "exchange");
        const auto now = [&](std::size_t series) { return energy.series[series].tip.value().y; };
        VERIFY_NEAR(now(0), 2 * 9.81 * 1.2338, 0.01);
        QCOMPARE(now(1), 0);
        VERIFY_NEAR(now(0) + now(2), now(3), 1e-12);
        QVERIFY(std::ranges::max(energy.series[1].points, {}, &Point::y).y > 15);
    }

    void pathFromAboveIsTheTopViewToScale() {
        WindowDriver lab;
        lab.openPreset("two-to-one");
        lab.stepTo(20);
        const ChartSpec spec = chartOf(lab, "above");
        lab.trigger("topView");
        const Camera camera = viewOf(lab).camera().value();
        const Vector3 ball = placeOf(swingModel(), lab.window().player().frame()->followed.state);
        const QPointF seen = camera.pixel(ball) - camera.pixel({0, ball.y(), 0});
        const Point charted = spec.series.front().tip.value();
        VERIFY_NEAR(std::atan2(charted.y, charted.x), std::atan2(-seen.y(), seen.x()), 1e-9);
        for (const QSizeF size : {QSizeF(700, 300), QSizeF(300, 600)}) {
            QGraphicsScene scene;
            auto* canvas = new ChartCanvas(ChartCanvas::Medium::File);
            scene.addItem(canvas);
            canvas->resize(size);
            canvas->display(spec, naturalView(spec));
            const QPointF diagonal = canvas->positionOf({0.1, 0.1}) - canvas->positionOf({0, 0});
            VERIFY_NEAR(-diagonal.y() / diagonal.x(), 1, 0.01);
        }
    }

    void twinOfASheetRunsOnlyForItsChart() {
        WindowDriver lab;
        lab.openPreset("pull-to-the-middle");
        lab.stepTo(1);
        const auto divergence = [&] { return lab.window().player().recording().pairDivergence.points(); };
        QVERIFY(divergence().empty());
        lab.trigger("chart_divergence");
        WindowDriver::waitUntil([&] { return !divergence().empty() && divergence().back().x > 0.9; });
        VERIFY_NEAR(divergence().front().y, -9, 1e-6);
    }
};

QTEST_MAIN(SpatialSceneTest)
#include "spatial_scene_test.moc"
