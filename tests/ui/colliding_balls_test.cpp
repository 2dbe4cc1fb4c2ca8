#include "core/format/scenario_file.h"
#include "core/run/run.h"
#include "core/scenario/reversals.h"
#include "core/systems/arena/arena_model.h"
#include "tests/ui/support/drawing_driver.h"
#include "tests/ui/support/pictures.h"
#include "ui/tools/arena/forecast.h"
#include "ui/views/side/ball_colours.h"

#include <QCheckBox>
#include <QPainter>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

Scenario arenaOf(const std::string& parameters) {
    return parseScenario(R"({"format": "bouncelab", "version": 1, "system": "arena", "parameters": {)" +
                             parameters + "}}",
                         "test");
}

/// In a unit square that repeats both ways.
Scenario gasOf(int balls, double radius) {
    return arenaOf(fmt::format(R"("gravity": 0, "collisions": true, "start": "random", "balls": {},
        "ball_radius": {}, "random_speed": 1, "x": 0.5, "y": 0.5, "spread_x": 1, "spread_y": 1,
        "wrap_x": 1, "wrap_y": 1, "pieces": [])",
                               balls, radius));
}

std::shared_ptr<const Frame> frameOf(const Scenario& scenario, double t) {
    Run run(scenario, {.divergence = false});
    while (!run.advanceTo(t, Deadline::max())) {
    }
    return run.frame();
}

/// Shows the unit square, with a margin.
const Viewport paper{{600, 600}, {0.5, 0.5}, 500};

QImage ballsOf(const std::shared_ptr<const Frame>& frame, BallColouring colouring = BallColouring::Plain) {
    QImage image(600, 600, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    BallPainter balls;
    balls.show(frame, 1);
    balls.paint(painter, paper, false, colouring);
    return image;
}

QRgb colourAt(const QImage& image, Point place) {
    const QPointF pixel = paper.pixel(place);
    return image.pixel(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
}

/// In square metres.
double inkedArea(const QImage& image) {
    return inkIn(image) / (paper.scale * paper.scale);
}

Point startOf(const WindowDriver& lab, std::size_t ball) {
    const Parameters& record = lab.scenario().parameters.records("bodies")[ball];
    return {record.number("x"), record.number("y")};
}

/// Two balls of radius 0.125 in the box of the default arena, from (−1, 0) to (1, 2).
void loadPair(DrawingDriver& lab) {
    lab.load(arenaOf(R"("gravity": 0, "collisions": true, "start": "listed", "ball_radius": 0.125,
        "bodies": [{"x": -0.7, "y": 1.5, "vx": 1}, {"x": 0, "y": 1.5}])"));
    lab.settle();
}

QWidget& formField(const WindowDriver& lab, const char* key) {
    return lab.find<QWidget>(key, "parameterPanel");
}

} // namespace

class CollidingBallsTest : public QObject {
    Q_OBJECT

private slots:
    void theFormShowsOnlyWhatApplies() {
        DrawingDriver lab;
        const auto shown = [&] {
            QStringList keys;
            for (const char* key : {"collisions", "friction", "tangential_restitution", "elastic_time"}) {
                if (formField(lab, key).isVisible()) {
                    keys << key;
                }
            }
            return keys.join(u' ');
        };
        QCOMPARE(shown(), "");
        QVERIFY(!lab.find<QAction>("reverse").isVisible() && !lab.find<QAction>("ballColour").isVisible());
        lab.type("balls", "5");
        QCOMPARE(shown(), "collisions");
        lab.find<QAbstractButton>("moreSettings").click();
        QCOMPARE(shown(), "collisions friction");
        lab.type("friction", "0.2");
        formField(lab, "collisions").findChild<QCheckBox*>()->click();
        QCOMPARE(shown(), "collisions friction tangential_restitution elastic_time");
        lab.settle();
        QVERIFY(lab.find<QAction>("reverse").isVisible() && lab.find<QAction>("ballColour").isVisible());
    }

    void turningCollisionsOnMakesRoom_data() {
        QTest::addColumn<QString>("start");
        QTest::addColumn<double>("balls");
        QTest::addColumn<QString>("becomes");
        QTest::newRow("a short row") << "row" << 5.0 << "row";
        QTest::newRow("a row that is longer than the box") << "row" << 500.0 << "random";
        QTest::newRow("a fan") << "fan" << 20.0 << "random";
        QTest::newRow("a rectangle of no size") << "random" << 200.0 << "random";
    }
    void turningCollisionsOnMakesRoom() {
        QFETCH(QString, start);
        QFETCH(double, balls);
        QFETCH(QString, becomes);
        DrawingDriver lab;
        const Scenario before = scenarioOf(
            arenaModel(), {{"start", start.toStdString()}, {"balls", balls}, {"ball_radius", 0.02}});
        lab.load(before);
        formField(lab, "collisions").findChild<QCheckBox*>()->click();
        QCOMPARE(lab.scenario().parameters.text("start"), becomes.toStdString());
        QVERIFY(statusOf(lab).contains("Changed to suit"));
        lab.settle();
        QCOMPARE(lab.player().stopReason(), "");
        const std::vector<Point>& places = lab.player().frame()->positions;
        QCOMPARE(static_cast<double>(places.size()), balls);
        for (std::size_t ball = 0; ball < places.size(); ++ball) {
            QVERIFY(std::abs(places[ball].x) < 1 && std::abs(places[ball].y - 1) < 1);
            for (std::size_t other = 0; other < ball; ++other) {
                QVERIFY(norm(places[ball] - places[other]) > 0.04 - 1e-12);
            }
        }
        lab.edits().undo();
        QVERIFY(lab.scenario().parameters == before.parameters);
    }

    void aMarkTurnsWithTheBall_data() {
        QTest::addColumn<int>("others");
        QTest::newRow("alone") << 1;
        QTest::newRow("in a crowd") << 1000;
    }
    void aMarkTurnsWithTheBall() {
        QFETCH(int, others);
        const auto pictureAt = [&](double spin, double t) {
            return ballsOf(frameOf(arenaOf(fmt::format(R"("gravity": 0, "start": "mixed", "balls": {},
                "ball_radius": 0.001, "x": 0, "y": 0, "pieces": [], "bodies": [{{"x": 0.5, "y": 0.5,
                "radius": 0.2, "inertia": 0.5, "spin": {}, "colour": "#ffff00"}}])",
                                                       others, spin)),
                                   t));
        };
        const auto darkSides = [](const QImage& picture) {
            QString sides;
            for (const auto& [name, way] :
                 {std::pair{u'E', Point{1, 0}}, {u'N', {0, 1}}, {u'W', {-1, 0}}, {u'S', {0, -1}}}) {
                if (colourAt(picture, Point{0.5, 0.5} + way * 0.11) != qRgb(255, 255, 0)) {
                    sides += name;
                }
            }
            return sides;
        };
        QCOMPARE(darkSides(pictureAt(0, 1)), "");
        QCOMPARE(darkSides(pictureAt(std::numbers::pi, 0)), "E");
        QCOMPARE(darkSides(pictureAt(std::numbers::pi, 0.5)), "N");
        QCOMPARE(darkSides(pictureAt(-std::numbers::pi, 2.5)), "S");
    }

    void aRingIsHollowAndASphereShaded() {
        const auto acrossOf = [](double inertia) {
            const QImage picture = ballsOf(frameOf(scenarioOf(arenaModel(), {{"pieces", Records()},
                                                                             {"x", 0.5},
                                                                             {"y", 0.5},
                                                                             {"ball_radius", 0.2},
                                                                             {"friction", 0.1},
                                                                             {"inertia", inertia}}),
                                                   0));
            return std::pair{colourAt(picture, {0.5, 0.6}), colourAt(picture, {0.5, 0.4})};
        };
        QCOMPARE(qAlpha(acrossOf(1).first), 0);
        QCOMPARE(acrossOf(0.5), std::pair(theme::orange.rgb(), theme::orange.rgb()));
        QVERIFY(qGray(acrossOf(0.4).first) > qGray(acrossOf(0.4).second) + 20);
    }

    void aGasCoversItsPackingAcrossTheSeams_data() {
        QTest::addColumn<int>("balls");
        QTest::newRow("a few") << 12;
        QTest::newRow("some hundreds") << 400;
        QTest::newRow("ten thousand") << 10000;
    }
    void aGasCoversItsPackingAcrossTheSeams() {
        QFETCH(int, balls);
        const QImage picture =
            ballsOf(frameOf(gasOf(balls, std::sqrt(0.3 / std::numbers::pi / balls)), 0.05));
        VERIFY_NEAR(inkedArea(picture), 0.3, 0.002);
        QCOMPARE(inkedArea(picture.copy(50, 50, 500, 500)), inkedArea(picture));
    }

    void aBallOnACornerShowsInAllFour() {
        const QImage picture = ballsOf(frameOf(arenaOf(R"("gravity": 0, "wrap_x": 1, "wrap_y": 1, "x": 0.02,
            "y": 0.97, "ball_radius": 0.1, "pieces": [])"),
                                               0));
        for (const Point corner : {Point{0.01, 0.01}, {0.99, 0.01}, {0.01, 0.99}, {0.99, 0.99}}) {
            QCOMPARE(qAlpha(colourAt(picture, corner)), 255);
        }
        VERIFY_NEAR(inkedArea(picture), std::numbers::pi * 0.01, 1e-4);
    }

    void coloursTellTheSideAndTheSpeed_data() {
        QTest::addColumn<int>("balls");
        QTest::newRow("painted") << 100;
        QTest::newRow("plotted") << 1000;
    }
    void coloursTellTheSideAndTheSpeed() {
        QFETCH(int, balls);
        const Scenario gas = gasOf(balls, 0.008);
        const auto first = frameOf(gas, 0);
        const auto later = frameOf(gas, 1);
        const auto run = gas.model->start(gas.parameters);
        runTo(*run, 1);
        const QImage sides = ballsOf(later, BallColouring::Side);
        const QImage speeds = ballsOf(later, BallColouring::Speed);
        for (std::size_t ball = 0; ball < later->positions.size(); ++ball) {
            const QRgb side = colourAt(sides, later->positions[ball]);
            QCOMPARE(qBlue(side) > qRed(side), first->positions[ball].x < 0.5);
            // The scale ends at twice the speed of the start, and goes by the square root.
            const State state = run->sample(ball).state;
            const QRgb expected = theme::ballColour(std::sqrt(norm({state[2], state[3]}) / 2));
            const QRgb shown = colourAt(speeds, later->positions[ball]);
            QVERIFY(std::abs(qRed(shown) - qRed(expected)) + std::abs(qBlue(shown) - qBlue(expected)) < 8);
        }
    }

    void aPlainGasHasOneColourButForItsListedBalls() {
        const auto frame = frameOf(arenaOf(R"("gravity": 0, "collisions": true, "start": "mixed", "balls": 50,
            "ball_radius": 0.01, "x": 0, "y": 1, "spread_x": 1, "spread_y": 1, "bodies": [{"x": 0, "y": 1}])"),
                                   0);
        const std::vector<QRgb> colours = coloursOf(*frame, BallColouring::Plain, theme::Style::Light);
        QCOMPARE(colours.size(), 51U);
        QCOMPARE(std::ranges::count(colours, colours.back()), 50);
        QVERIFY(colours.front() != colours.back());
    }

    void ballsThatWaitDoNotHideAGas() {
        for (const int balls : {100, 1000}) {
            Scenario gas = gasOf(balls, 0.01);
            gas.parameters = gas.parameters.with("interval", 0.1);
            // Ten have been released, and the followed one shows too.
            const double shown = inkedArea(ballsOf(frameOf(gas, 0.95))) / (std::numbers::pi * 1e-4);
            QVERIFY2(shown > 9.5 && shown < 11.5, qPrintable(QString::number(shown)));
        }
    }

    void aFitEndsAtTheFirstReversal() {
        Scenario gas = gasOf(30, 0.02);
        const std::vector<Point> curve{{0, 0}, {1, 1}, {2, 2}, {3, 1}, {4, 0}};
        QCOMPARE(untilReversal(curve, gas).size(), 5U);
        gas.parameters = gas.parameters.with("reversals", std::vector{2.0, 3.5});
        QCOMPARE(untilReversal(curve, gas).size(), 3U);
    }

    void aColouringIsSavedAndHasAKeyInPictures() {
        DrawingDriver lab;
        lab.load(gasOf(50, 0.02));
        const auto lettering = [&] {
            return pixelsOf(lab.view().picture({900, 500}, 1).copy(800, 340, 100, 135), theme::sceneLine)
                .size();
        };
        QCOMPARE(lettering(), 0);
        lab.trigger("ballColour1");
        QVERIFY(lettering() > 30);
        QCOMPARE(parseScenario(scenarioText(lab.scenario()), "saved").view.text("ball_colour"), "speed");
        QVERIFY(!lab.window().document().isModified());
    }

    void aBallsColourIsCheckedAndLeavesTheRunAlone() {
        DrawingDriver lab;
        loadPair(lab);
        lab.stepTo(0.25);
        lab.clickAt({0, 1.5});
        lab.enter("colour", "bluish");
        QVERIFY(lab.find<QLabel>("problem", "selected_colour").text().contains("#rrggbb"));
        QCOMPARE(lab.edits().count(), 0);
        lab.enter("colour", "#00FF00");
        WindowDriver::waitUntil(
            [&] { return shareOf(lab.view().picture({400, 400}, 1), Qt::green) > 0.005; });
        QCOMPARE(lab.player().time(), 0.25);
        lab.enter("colour", "Red");
        QCOMPARE(lab.scenario().parameters.text("bodies.1.colour"), "#ff0000");
        for (const char* bad : {"#12345", "#12345g", "1234567", "#1234567"}) {
            QVERIFY(objection(lab.scenario().parameters.spec("bodies.0.colour"), std::string(bad)));
        }
    }

    void ballsSnapIntoARackAndOntoAWall() {
        DrawingDriver lab;
        loadPair(lab);
        lab.press(Qt::Key_Z);
        lab.clickAt({0.262, 1.507});
        QVERIFY(startOf(lab, 2) == (Point{0.25, 1.5}));
        lab.clickAt({0.13, 1.73});
        VERIFY_NEAR(norm(startOf(lab, 3) - Point{0.125, 1.5 + 0.125 * std::numbers::sqrt3}), 0, 1e-15);
        lab.clickAt({-0.87, 1.32});
        VERIFY_NEAR(norm(startOf(lab, 4) - Point{-0.875, 1.5 - std::sqrt(0.0625 - 0.175 * 0.175)}), 0, 1e-15);
        QCOMPARE(lab.pad().faultText(), "");

        lab.press(Qt::Key_Q);
        lab.drag({{-0.7, 1.5}, {-0.5, 1.5}, {-0.2, 1.5}});
        QVERIFY(startOf(lab, 0) == (Point{-0.25, 1.5}));
        lab.press(Qt::Key_Right);
        QVERIFY(startOf(lab, 0) == (Point{-0.25, 1.5}));
        lab.press(Qt::Key_Left);
        QVERIFY(startOf(lab, 0).x < -0.25);
    }

    void anOverlapIsShownAndNamed() {
        DrawingDriver lab;
        loadPair(lab);
        const auto red = [&] {
            return pixelsOf(
                       lab.view().grab().toImage().copy(0, 0, lab.view().width(), lab.view().height() / 2),
                       lab.view().viewport()->ink(theme::vermilion))
                .size();
        };
        lab.clickAt({0, 1.5});
        const qsizetype before = red();
        lab.enter("x", "-0.6");
        QVERIFY2(lab.pad().faultText().contains("ball 0"), qPrintable(lab.pad().faultText()));
        QCOMPARE(lab.player().frame()->positions.size(), 2U);
        QVERIFY(red() > before + 100);
        lab.enter("x", "0.5");
        QCOMPARE(lab.pad().faultText(), "");
        QCOMPARE(lab.scenario().parameters.number("bodies.0.vx"), 1.0);
    }

    void aSelectedBallIsThrownByItsHandle() {
        DrawingDriver lab;
        loadPair(lab);
        lab.clickAt({-0.7, 1.5});
        lab.drag({{-0.45, 1.5}, {-0.4, 1.3}, {-0.2, 1.0}});
        const Parameters& values = lab.scenario().parameters;
        QCOMPARE(QList({values.number("bodies.0.vx"), values.number("bodies.0.vy")}), QList({2.0, -2.0}));
        QVERIFY(startOf(lab, 0) == (Point{-0.7, 1.5}));
        QCOMPARE(lab.edits().count(), 1);
    }

    void aBallThatIsPlacedInAGasKeepsIt() {
        DrawingDriver lab;
        lab.load(gasOf(200, 0.01));
        lab.press(Qt::Key_Z);
        lab.clickAt({0.5, 0.5});
        QCOMPARE(lab.scenario().parameters.text("start"), "mixed");
        lab.enter("radius", "0.1");
        lab.enter("inertia", "1");
        QCOMPARE(lab.player().stopReason(), "");
        const std::vector<Point> places = lab.player().frame()->positions;
        QCOMPARE(places.size(), 201U);
        QCOMPARE(std::ranges::count_if(places, [](Point at) { return norm(at - Point{0.5, 0.5}) < 0.11; }),
                 1);
        lab.press(Qt::Key_Q);
        lab.drag({{0.5, 0.5}, {0.4, 0.5}, {0.3, 0.5}});
        QVERIFY(startOf(lab, 0) == (Point{0.3, 0.5}));
        QCOMPARE(lab.scenario().parameters.number("x"), 0.5);
    }

    void aClickFollowsTheBallUnderItAlsoAcrossASeam() {
        DrawingDriver lab;
        lab.load(arenaOf(R"("gravity": 0, "collisions": true, "start": "listed", "wrap_x": 1, "wrap_y": 1,
            "pieces": [], "bodies": [{"x": 0.05, "y": 0.5, "radius": 0.3}, {"x": 0.73, "y": 0.5, "radius": 0.01},
            {"x": 0.5, "y": 0.9, "radius": 0.01}])"));
        QCOMPARE(lab.scenario().followedBody(), 1U);
        lab.clickAt({0.76, 0.5});
        QCOMPARE(lab.scenario().followedBody(), 0U);
    }

    void theForecastKnowsOfOtherBallsOrIsLeftOut() {
        const Scenario pair = arenaOf(R"("gravity": 0, "collisions": true, "start": "listed", "pieces": [],
            "ball_radius": 0.125, "bodies": [{"x": 0, "y": 0, "vx": 1}, {"x": 1, "y": 0}])");
        const sketch::Forecast way = sketch::forecastOf(arenaModel(), pair.parameters, 0);
        QCOMPARE(way.impacts.size(), 1U);
        VERIFY_NEAR(way.lines.back().back().x, 0.75, 1e-12);
        QVERIFY(sketch::forecastOf(arenaModel(), gasOf(1000, 0.005).parameters, 0).lines.empty());
    }

    void reversingKeepsTheMomentAndLeadsBackToTheStart() {
        DrawingDriver lab;
        lab.load(gasOf(30, 0.02));
        const std::vector<Point> start = lab.player().frame()->positions;
        const auto waitAt = [&](double t) {
            WindowDriver::waitUntil([&] { return !lab.player().destination() && lab.player().time() == t; });
        };
        lab.stepTo(0.5);
        const State before = lab.player().frame()->followed.state;
        bool leftTheMoment = false;
        const auto watch = connect(&lab.player(), &Player::updated, this,
                                   [&] { leftTheMoment = leftTheMoment || lab.player().time() != 0.5; });
        lab.view().setFocus();
        lab.press(Qt::Key_R, Qt::ShiftModifier);
        waitAt(0.5);
        disconnect(watch);
        QVERIFY(!leftTheMoment);
        QCOMPARE(lab.edits().count(), 1);
        VERIFY_NEAR(lab.player().frame()->followed.state[2], -before[2], 1e-12);
        QVERIFY(lab.find<QLabel>("counts").text().contains("reversed at 0.5 s"));

        lab.trigger("reverse");
        QVERIFY(lab.window().document().reversals().empty());
        lab.edits().undo();
        lab.player().seek(1);
        waitAt(1);
        for (std::size_t ball = 0; ball < start.size(); ++ball) {
            VERIFY_NEAR(norm(lab.player().frame()->positions[ball] - start[ball]), 0, 1e-7);
        }
        lab.trigger("removeReversals");
        waitAt(1);
        QVERIFY(norm(lab.player().frame()->positions[0] - start[0]) > 1e-3);
        QVERIFY(!lab.find<QAction>("removeReversals").isVisible());
    }

    void aHeapThatCannotKeepUpSaysSoAndStops() {
        DrawingDriver lab;
        Scenario heap = scenarioOf(arenaModel(), {{"balls", 500.0},
                                                  {"start", "random"},
                                                  {"ball_radius", 0.02},
                                                  {"y", 1.0},
                                                  {"spread_x", 1.9},
                                                  {"spread_y", 1.9},
                                                  {"restitution", 0.5},
                                                  {"collisions", true}});
        heap.view.set("speed", 1000.0);
        lab.load(heap);
        lab.player().setPlaying(true);
        const QLabel& status = lab.find<QLabel>("slowed");
        WindowDriver::waitUntil([&] { return status.text().contains("instead of 1000×"); });
        lab.trigger("play");
        QVERIFY(!lab.player().isPlaying() && !status.text().contains("Behind"));
        lab.trigger("reset");
        lab.waitForFrame();
        QCOMPARE(lab.player().time(), 0.0);
    }
};

QTEST_MAIN(CollidingBallsTest)
#include "colliding_balls_test.moc"
