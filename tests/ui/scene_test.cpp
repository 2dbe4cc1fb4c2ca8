#include "core/format/scenario_file.h"
#include "core/systems/floor/floor_model.h"
#include "core/systems/spring/spring_model.h"
#include "core/systems/trampoline/trampoline_model.h"
#include "core/systems/vertical/side_view.h"
#include "tests/ui/support/window_driver.h"
#include "ui/views/scene3d/arrow_painter.h"
#include "ui/views/scene3d/view3d.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/style/theme.h"

#include <QAction>
#include <QLabel>
#include <QPainter>
#include <QProcess>
#include <QWindow>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Light things stand out on the dark scene.
struct DarkWindow : WindowDriver {
    DarkWindow() { theme::setWindowStyle(theme::Style::Dark); }
};

View3D& viewOf(const WindowDriver& lab) {
    return lab.find<View3D>({});
}

QImage screenOf(const WindowDriver& lab) {
    return viewOf(lab).grab().toImage();
}

bool showsSideView(const WindowDriver& lab) {
    return lab.find<View2D>({}).isVisible();
}

/// The box about all pixels that pass a test.
QRectF boxOf(const QImage& image, const std::function<bool(QRgb)>& wanted) {
    QRect box;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            box |= wanted(image.pixel(x, y)) ? QRect(x, y, 1, 1) : QRect();
        }
    }
    return box;
}

/// Only the ball is orange.
QRectF ballIn(const QImage& image) {
    return boxOf(image, [](QRgb c) {
        return qRed(c) > qBlue(c) + 25 && qRed(c) > qGreen(c) + 15 && qGreen(c) > qBlue(c);
    });
}

/// The greatest difference in brightness between neighbours, which smooth edges lessen, summed over the rows.
double harshness(const QImage& image) {
    double sum = 0;
    for (int y = 0; y < image.height(); ++y) {
        int greatest = 0;
        for (int x = 1; x < image.width(); ++x) {
            greatest = std::max(greatest, std::abs(qRed(image.pixel(x, y)) - qRed(image.pixel(x - 1, y))));
        }
        sum += greatest;
    }
    return sum;
}

void drag(QWidget& widget, Qt::MouseButton button, Qt::KeyboardModifiers modifiers, QPoint by) {
    const QPoint from = widget.rect().center();
    QTest::mousePress(&widget, button, modifiers, from);
    QMouseEvent move(QEvent::MouseMove, from + by, widget.mapToGlobal(from + by), Qt::NoButton, button,
                     modifiers);
    QApplication::sendEvent(&widget, &move);
    QTest::mouseRelease(&widget, button, modifiers, from + by);
}

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private slots:
    /// From the front the plane of the motion is drawn to scale, so the ball itself is the ruler.
    void ballIsDrawnWhereTheoryPutsIt() {
        DarkWindow lab;
        const double swing = -9.81 / 40 + (0.5 + 9.81 / 40) * std::cos(std::sqrt(40) * 0.5) - 0.5;
        for (const auto& [scenario, t, moved] :
             {std::tuple{scenarioOf(trampolineModel(), {{"height", 2.0}, {"damping", 0.0}}), 0.5, -9.81 / 8},
              {scenarioOf(springModel(), {{"damping", 0.0}}), 0.5, swing}}) {
            lab.load(scenario);
            lab.trigger("frontView");
            const QRectF before = ballIn(viewOf(lab).picture({500, 1200}, 1));
            lab.stepTo(t);
            const QRectF after = ballIn(viewOf(lab).picture({500, 1200}, 1));
            const double metresPerPixel = 2 * scenario.parameters.number("ball_radius") / after.width();
            VERIFY_NEAR(after.center().x(), 250, 1);
            VERIFY_NEAR((before.center().y() - after.center().y()) * metresPerPixel, moved, 0.03 * -moved);
        }
    }

    void screenAgreesWithTheCameraFromAnySide() {
        DarkWindow lab;
        lab.load(scenarioOf(trampolineModel(), {{"height", 2.0}, {"damping", 0.0}}));
        lab.stepTo(0.4);
        for (const auto& [yaw, pitch] : {std::pair{0.5, 0.36}, {-2.0, 0.9}, {0.0, std::numbers::pi / 2}}) {
            viewOf(lab).lookFrom(yaw, pitch);
            const QPointF expected = viewOf(lab).camera()->pixel({0, 2.3 - 9.81 * 0.08, 0});
            QVERIFY(QLineF(ballIn(screenOf(lab)).center(), expected).length() < 1.5);
        }
    }

    void sheetSinksAndTakesTheBallsShadow() {
        DarkWindow lab;
        lab.load(scenarioOf(trampolineModel(), {{"height", 1.0}}));
        const auto blueNear = [&](const QImage& image, const Vector3& point) {
            return qBlue(image.pixel(viewOf(lab).camera()->pixel(point).toPoint()));
        };
        // Middles of cells: one where the sun's ray through the ball lands, and its mirror image.
        const QImage flat = screenOf(lab);
        QVERIFY(blueNear(flat, {0.28, 0, -0.47}) < 0.8 * blueNear(flat, {-0.28, 0, 0.47}));

        lab.load(scenarioOf(trampolineModel(), {{"height", -1.0}}));
        lab.trigger("frontView");
        // The ball shows through the funnel, whose wall at this depth is about 0.55 m from the axis.
        const QImage sunk = screenOf(lab);
        QVERIFY(ballIn(sunk).contains(viewOf(lab).camera()->pixel({0.2, -0.85, 0})));
        QVERIFY(blueNear(sunk, {0.4, -0.55, 0}) > blueNear(sunk, {0.8, -0.55, 0}) + 10);
    }

    void cameraFramesExtremeScenes() {
        DarkWindow lab;
        for (const Scenario& scenario :
             {scenarioOf(trampolineModel(), {{"height", 1e4}, {"ball_radius", 1e-6}}),
              scenarioOf(trampolineModel(), {{"height", 3.0}, {"ball_radius", 1.4}}),
              scenarioOf(trampolineModel(), {{"height", -1.0}, {"ball_radius", 1e-3}}),
              scenarioOf(springModel(), {{"height", -1e4}}),
              scenarioOf(springModel(), {{"ball_radius", 100.0}}),
              scenarioOf(springModel(), {{"height", 1e-4},
                                         {"gravity", 0.0},
                                         {"ball_radius", 1e-4},
                                         {"length", 1e-3},
                                         {"coil_radius", 1e-4}})}) {
            lab.load(scenario);
            for (const QSize size : {QSize(500, 200), QSize(240, 500)}) {
                const QRectF ball = ballIn(viewOf(lab).picture(size, 0.5));
                QVERIFY(ball.width() >= 2);
                QVERIFY(QRectF({}, size).adjusted(1, 1, -1, -1).contains(ball));
            }
        }
    }

    void mouseMovesTheCameraAndFilesKeepIt() {
        DarkWindow lab;
        lab.load(scenarioOf(trampolineModel(), {{"height", 1.5}}));
        View3D& view = viewOf(lab);
        const CameraPose home = CameraPose::of(lab.scenario().view);
        drag(view, Qt::LeftButton, {}, {-60, 20});
        QVERIFY(CameraPose::of(lab.scenario().view).yaw > home.yaw &&
                CameraPose::of(lab.scenario().view).pitch > home.pitch);

        const QRectF start = ballIn(screenOf(lab));
        drag(view, Qt::LeftButton, Qt::ShiftModifier, {30, 50});
        drag(view, Qt::MiddleButton, {}, {10, 20});
        const QRectF panned = ballIn(screenOf(lab));
        QCOMPARE(panned, start.translated(40, 70));

        QWheelEvent wheel(panned.center(), {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        const QRectF zoomed = ballIn(screenOf(lab));
        QVERIFY(zoomed.width() > 1.5 * panned.width());
        QVERIFY(QLineF(zoomed.center(), panned.center()).length() < 1.5);

        QVERIFY(!lab.window().document().isModified());
        const std::string path = lab.path("camera.bounce").toStdString();
        saveScenario(lab.scenario(), path);
        QTest::mouseDClick(&view, Qt::LeftButton);
        QVERIFY(CameraPose::of(lab.scenario().view) == home);
        lab.load(loadScenario(path));
        QCOMPARE(ballIn(screenOf(lab)), zoomed);
    }

    void switchesAreOfferedWhereTheyApply() {
        DarkWindow lab;
        const auto offered = [&](const char* name) { return lab.find<QAction>(name).isVisible(); };
        QVERIFY(!offered("side_view") && !offered("solid_view") && !offered("frontView") &&
                !offered("control_net"));
        lab.load(scenarioOf(trampolineModel(), {{"height", -0.5}}));
        QVERIFY(!showsSideView(lab) && offered("topView") && !offered("control_net"));
        lab.press(Qt::Key_V);
        QVERIFY(showsSideView(lab) && !viewOf(lab).isVisible() && !offered("topView"));

        lab.load(scenarioOf(trampolineModel(), {{"height", -0.9}, {"surface", std::string("bezier")}}));
        lab.trigger("frontView");
        const QPoint controlPoint = viewOf(lab).camera()->pixel({0.5, -1.6, 0.5}).toPoint();
        QVERIFY(qRed(screenOf(lab).pixel(controlPoint)) < 90);
        lab.press(Qt::Key_N);
        QVERIFY(qRed(screenOf(lab).pixel(controlPoint)) > 140);

        const auto weightArrow = [&] {
            return boxOf(screenOf(lab), [](QRgb c) { return c == theme::purple.rgb(); });
        };
        lab.load(scenarioOf(springModel()));
        QVERIFY(weightArrow().isEmpty());
        lab.press(Qt::Key_A);
        QVERIFY(weightArrow().bottom() > ballIn(screenOf(lab)).center().y());
    }

    void labelsOfArrowsNeverTouch() {
        const std::vector<Hoop> hull{{-1, 1}, {1, 1}};
        const Camera camera(hull, {0.5, 0.36}, {300, 240});
        const auto painted = [&](double spacing, double force, bool labelled) {
            Drawing arrows;
            drawArrows(arrows, {}, spacing, {-0.4, force, -0.4});
            for (auto& arrow : arrows) {
                std::get<Arrow>(arrow).label.resize(labelled ? std::get<Arrow>(arrow).label.size() : 0);
            }
            QImage image(300, 240, QImage::Format_RGB32);
            image.fill(Qt::black);
            QPainter painter(&image);
            paintArrows(painter, {{.arrows = arrows}, hull, camera}, 1);
            painter.end();
            return image;
        };
        for (const double spacing : {0.02, 0.1, 0.2, 0.4}) {
            for (const double force : {-0.5, -0.4, -0.3, 0.4}) {
                QImage labels = painted(spacing, force, true);
                QPainter painter(&labels);
                painter.setCompositionMode(QPainter::CompositionMode_Difference);
                painter.drawImage(0, 0, painted(spacing, force, false));
                painter.end();
                const auto labelOf = [&](QColor colour) {
                    const QRectF box = boxOf(labels, [&](QRgb pixel) {
                        return QColor(pixel).value() > 120 &&
                               std::abs(QColor(pixel).hue() - colour.hue()) < 8;
                    });
                    return box.isEmpty() ? QRectF(labels.rect()) : box.adjusted(-1, -1, 1, 1);
                };
                const QRectF weight = labelOf(theme::purple);
                const QRectF elastic = labelOf(theme::green);
                const QRectF velocity = labelOf(theme::yellow);
                QVERIFY(!weight.intersects(elastic) && !weight.intersects(velocity) &&
                        !elastic.intersects(velocity));
            }
        }
    }

    void floorOpensFlatAndSquashesIn3D() {
        DarkWindow lab;
        lab.load(
            scenarioOf(floorModel(),
                       {{"height", 1.0}, {"ball_radius", 0.3}, {"contact_time", 0.1}, {"restitution", 1.0}}));
        QVERIFY(showsSideView(lab));
        lab.press(Qt::Key_V);
        lab.trigger("frontView");
        lab.stepTo(std::sqrt(2 / 9.81) + 0.05);
        // Half-way through the contact the depth is v·τ/π.
        const double share = 1 - std::sqrt(2 * 9.81) * 0.1 / std::numbers::pi / 0.3;
        const QRectF ball = ballIn(screenOf(lab));
        VERIFY_NEAR(ball.height() / ball.width(), std::pow(share, 1.5), 0.05);
    }

    void visitLeavesTheWindowAsItWas() {
        DarkWindow lab;
        chooseDrawingPath(DrawingPath::ReadBack);
        const WId id = lab.window().winId();
        QVERIFY(lab.window().findChild<View3D*>() == nullptr);
        lab.openPreset("trampoline");
        QVERIFY(viewOf(lab).hasFocus());
        QVERIFY(!ballIn(screenOf(lab)).isEmpty());
        QCOMPARE(lab.window().winId(), id);
        QCOMPARE(lab.window().windowHandle()->surfaceType(), QSurface::RasterSurface);
    }

    void pausedSceneIsNotDrawnAgain() {
        DarkWindow lab;
        lab.openPreset("damped-spring");
        const QImage rough = screenOf(lab);
        if (!hasGraphicsCard()) {
            WindowDriver::waitUntil([&] { return harshness(screenOf(lab)) < harshness(rough); });
        }
        const std::uint64_t drawn = viewOf(lab).drawnCount();
        viewOf(lab).repaint();
        QTest::qWait(400);
        QCOMPARE(viewOf(lab).drawnCount(), drawn);
    }

    void multisamplingAndPrintSmoothTheEdges() {
        const auto stage = springModel().stage(springModel().defaults(), 5);
        const std::vector<Hoop> hull = stage->solid()->hull();
        const auto picture = [&](bool graphicsCard, Quality quality) {
            return SceneCanvas(graphicsCard)
                .picture({stage->solid()->build({}, {}), hull, Camera(hull, {0.5, 0.4}, {300, 400})},
                         {300, 400}, quality);
        };
        const QImage plain = picture(false, Quality::Moving);
        for (const QImage& smooth : {picture(true, Quality::Moving), picture(false, Quality::Print)}) {
            QVERIFY(harshness(smooth) < 0.9 * harshness(plain));
            QVERIFY(QLineF(ballIn(smooth).center(), ballIn(plain).center()).length() < 1);
        }
    }

    /// Oversampled, this is wider than the 16384 pixels that many drivers allow. The ball lies on a seam.
    void exportsLargePicturesInSeamlessTiles() {
        DarkWindow lab;
        lab.load(scenarioOf(springModel()));
        lab.expect({WindowDriver::fillIn({{"width", "6144"}, {"height", "300"}, {"dpi", "96"}}),
                    WindowDriver::chooseFile(lab.path("wide"))});
        lab.trigger("exportScene");
        const QImage wide(lab.path("wide.png"));
        QCOMPARE(wide.size(), QSize(6144, 300));
        const QImage whole = viewOf(lab).picture({400, 300}, 1);
        QCOMPARE(ballIn(wide).translated(-2872, 0), ballIn(whole));
        double difference = 0;
        for (int y = 0; y < 300; ++y) {
            for (int x = 196; x < 204; ++x) {
                difference += std::abs(qGray(wide.pixel(x + 2872, y)) - qGray(whole.pixel(x, y)));
            }
        }
        VERIFY_NEAR(difference / 2400, 0, 0.2);
    }

    /// Runs again in programs of its own, which really have no usable OpenGL.
    void withoutOpenGlTheSideViewSaysWhy() {
        if (const QString reason = qEnvironmentVariable("BOUNCELAB_EXPECTED_REASON"); !reason.isEmpty()) {
            DarkWindow lab;
            const auto& banner = lab.find<QLabel>({}, "banner");
            QVERIFY(!banner.isVisible());
            lab.openPreset("trampoline");
            QVERIFY(showsSideView(lab) && banner.isVisible());
            QVERIFY2(banner.text().contains(reason), qPrintable(banner.text()));
            lab.press(Qt::Key_Plus);
            QCOMPARE(lab.scenario().view.number("zoom"), 2.0);
            QVERIFY(!ballIn(lab.find<View2D>({}).grab().toImage()).isEmpty());
            return;
        }
        for (const auto& [variable, value, reason] :
             {std::tuple{"QT_QPA_PLATFORM", "offscreen", "platform has no OpenGL"},
              {"QT_XCB_GL_INTEGRATION", "none", "no working OpenGL driver"}}) {
            if (QGuiApplication::platformName() != u"xcb" && QByteArray(variable).contains("XCB")) {
                continue;
            }
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert(variable, value);
            environment.insert("BOUNCELAB_EXPECTED_REASON", reason);
            QProcess child;
            child.setProcessEnvironment(environment);
            child.start(QCoreApplication::applicationFilePath(), {QTest::currentTestFunction()});
            QVERIFY(child.waitForFinished(patience));
            QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0,
                     child.readAll().constData());
        }
    }
};

QTEST_MAIN(SceneTest)
#include "scene_test.moc"
