#include "tests/core/systems/arena/arena_support.h"

#include <boost/math/quadrature/tanh_sinh.hpp>

using namespace bouncelab;
using namespace bouncelab::testing;

/// Lasting contact.
class ArenaContactTest : public QObject {
    Q_OBJECT

private slots:
    void slidesDownARampFromItsVeryEnd() {
        const Played run(arenaOf({segment({0, 3}, {4, 0})}, {0, 3}, {}), 1.5);
        QCOMPARE(run.story(), "slide 0, lift 0");
        VERIFY_NEAR(run.events[1].after.t, std::sqrt(2 * 5 / (0.6 * g)), 1e-12);
        VERIFY_NEAR(norm(velocityIn(run.events[1].after)), std::sqrt(6 * g), 1e-11);
    }

    void liftsOffACircleAtTwoThirds() {
        for (const double radius : {0.0, 0.25}) {
            for (const Piece& hill :
                 {circle({}, 1), arc({}, 1, 0, pi), ellipse({}, {1, 1}, 0.3), pegs({}, 1, 1, 1, {1, 1})}) {
                const Played run(arenaOf({hill}, {0, 1 + radius}, {1e-6, 0}, {{"ball_radius", radius}}), 10);
                QCOMPARE(run.story(), "slide 0, lift 0");
                VERIFY_NEAR(run.events[1].after.state[1] / (1 + radius), 2.0 / 3, 1e-11);
            }
        }
    }

    void goesRoundTheEndOfATable() {
        const Played run(arenaOf({segment({-1, 0}, {0, 0})}, {-0.1, 0.2}, {0.5, 0}, {{"ball_radius", 0.2}}),
                         1);
        QCOMPARE(run.story(), "slide 0, lift 0");
        VERIFY_NEAR(run.events[1].after.state[1] / 0.2, (2 + 0.25 / (g * 0.2)) / 3, 1e-11);
    }

    void loopNeedsTwoAndAHalfRadii() {
        for (const double radius : {0.0, 0.1}) {
            const auto from = [&](double radii) {
                const Piece ramp = loop().front();
                const double height = radius + radii * (1 - radius);
                const Point onRamp = ramp.points[1] + Point{1, 1} * (radius / std::numbers::sqrt2);
                return Played(arenaOf(loop(), onRamp + Point{-1, 1} * (height - onRamp.y), {},
                                      {{"ball_radius", radius}}),
                              3);
            };
            const Played enough = from(2.500001);
            QVERIFY2(enough.story().startsWith("slide 0, slide 1, slide 2, slide 3, lift 3"),
                     qPrintable(enough.story()));
            VERIFY_AT(placeIn(enough.events[4].after), radius - 1, 1, 1e-10);
            const Played tooLow = from(2.49);
            VERIFY_NEAR(tooLow.of(EventKind::Lift).at(0).after.state[1], 1 + (1 - radius) * 2 * 1.49 / 3,
                        1e-10);
        }
    }

    void swingsInACurveAsQuadratureSays() {
        for (const double radius : {0.0, 0.2}) {
            const auto centreAt = [&](double x) { return Point{x, x * x} + unit({-2 * x, 1}) * radius; };
            constexpr double top = 0.8;
            // The distance from the end is passed apart, since the speed vanishes there.
            const auto slowness = [&](double x, double fromEnd) {
                const double q = std::sqrt(1 + 4 * x * x);
                const double qTop = std::sqrt(1 + 4 * top * top);
                const double drop = (x > top / 2 ? fromEnd : top - x) * (top + x) *
                                    (1 - 4 * radius / (q * qTop * (q + qTop)));
                return (q - 2 * radius / (q * q)) / std::sqrt(2 * g * drop);
            };
            const double quarter = boost::math::quadrature::tanh_sinh<double>().integrate(slowness, 0.0, top);
            const Played run(arenaOf({parabola()}, centreAt(top), {}, {{"ball_radius", radius}}),
                             401 * quarter);
            QCOMPARE(run.story(), "slide 0");
            VERIFY_AT(placeIn(run.end()), 0, radius, 1e-9);
            VERIFY_NEAR(run.end().energy.total(), g * centreAt(top).y, 1e-11);
        }
    }

    void endlessBouncesEndInRest() {
        const Played run(
            arenaOf({segment({-1, 0}, {1, 0})}, {0, 1.1}, {}, {{"restitution", 0.7}, {"ball_radius", 0.1}}),
            100);
        QVERIFY(is(run.events.back(), EventKind::Rest));
        VERIFY_NEAR(run.events.back().after.t, 2.558633966,
                    1e-6); // the hops that are left are lower than rounding
        VERIFY_AT(placeIn(run.end()), 0, 0.1, 1e-16);
    }

    void thousandsOfLowBouncesDoNotSinkIn() {
        for (const Piece& hill : {circle({0, -1}, 1), pegs({0, -1}, 2, 2, 1, {5, 5}), arc({0, -1}, 1, 0, pi),
                                  ellipse({0, -1}, {2, 1})}) {
            for (const double radius : {0.0, 0.1}) {
                const Played run(arenaOf({hill}, {0, radius + 1e-6}, {},
                                         {{"restitution", 0.995}, {"ball_radius", radius}}),
                                 1);
                const std::vector<Event> bounces = run.of(EventKind::Bounce);
                QVERIFY(bounces.size() > 1000);
                for (const Event& event :
                     bounces) { // it may creep off the top, but then stays outside the unit circle
                    QVERIFY(norm(placeIn(event.after) - Point{0, -1}) > 1 + radius - 1e-13);
                }
            }
        }
    }

    void comesToRestInACorner() {
        for (const double slope : {0.2, 1.0, 5.0, 200.0}) {
            for (const double restitution : {0.0, 0.5, 0.9, 0.98}) {
                for (const double radius : {0.0, 0.001}) {
                    const Pieces funnel{segment({-1 / slope, 1}, {}), segment({}, {1 / slope, 1})};
                    const Played run(arenaOf(funnel, {0.3 / slope, 0.9}, {},
                                             {{"restitution", restitution}, {"ball_radius", radius}}),
                                     3000);
                    QVERIFY2(is(run.events.back(), EventKind::Rest), qPrintable(run.story()));
                    VERIFY_AT(placeIn(run.end()), 0, radius * std::hypot(1, slope), 1e-8);
                    QCOMPARE(run.end().energy.kinetic, 0.0);
                }
            }
        }
    }

    void bigBallSticksInATightBend() {
        // A ball of radius r touches y = x² at x² = r² − 1/4, with its centre at r² + 1/4.
        for (const double radius : {0.500001, 0.51, 0.7}) {
            const Played run(
                arenaOf({parabola()}, {0.05, 1.5}, {}, {{"restitution", 0.3}, {"ball_radius", radius}}),
                radius < 0.505 ? 3 : 400);
            QCOMPARE(run.stop, "");
            QVERIFY(run.end().state[1] >= radius * radius + 0.25 - 1e-12);
            if (radius > 0.505) {
                VERIFY_AT(placeIn(run.end()), 0, radius * radius + 0.25, 1e-10);
            }
        }
        const Played cup(
            arenaOf({arc({}, 0.3, pi, 2 * pi)}, {0.01, 1}, {}, {{"restitution", 0.3}, {"ball_radius", 0.5}}),
            30);
        VERIFY_AT(placeIn(cup.end()), 0, 0.4, 1e-11);
    }

    void pointTurnsRoundInACuspOrStays() {
        const Pieces cusp{segment({-2, 0}, {2, 0}), circle({0, 1}, 1)};
        const Played elastic(arenaOf(cusp, {-1, 0}, {1, 0}), 1.5);
        QCOMPARE(elastic.stop, "");
        VERIFY_AT(placeIn(elastic.end()), -0.5, 0, 1e-4);
        VERIFY_NEAR(elastic.end().energy.total(), 0.5, 1e-8);
        const Played inelastic(arenaOf(cusp, {-1, 0}, {1, 0}, {{"restitution", 0.5}}), 1.5);
        QCOMPARE(inelastic.stop, "");
        VERIFY_AT(placeIn(inelastic.end()), 0, 0, 1e-4);
    }

    void slidesOverPiecesThatAreDrawnTwice() {
        const Pieces twice{arc({0, 1}, 1, pi, 2 * pi), circle({0, 1}, 1), ellipse({0, 1}, {1, 1})};
        const Played run(arenaOf(twice, {-0.6, 0.2}, {}), 20);
        const Played once(arenaOf({twice[1]}, {-0.6, 0.2}, {}), 20);
        QCOMPARE(run.of(EventKind::Slide).size(), run.events.size());
        VERIFY_NEAR(norm(placeIn(run.end()) - placeIn(once.end())), 0, 1e-9);
    }

    void slidesAcrossTheSeam() {
        const Played run(
            arenaOf({segment({0, 0}, {1, 0})}, {0.5, 0.1}, {1, 0}, {{"ball_radius", 0.1}, {"wrap_x", 1.0}}),
            10.25);
        QCOMPARE(run.story(), "slide 0");
        VERIFY_AT(placeIn(run.end()), 0.75, 0.1, 1e-12);
    }

    void slidesIntoAnExit() {
        const Played run(arenaOf({segment({0, 0}, {3, 0}), asExit(segment({2, 0}, {2, 1}))}, {1, 0.1}, {2, 0},
                                 {{"ball_radius", 0.1}}),
                         1);
        QCOMPARE(run.story(), "slide 0, exit 1");
        VERIFY_NEAR(run.events[1].after.t, 0.5, 1e-12);
    }

    void ridesAShakingFloorUntilItDropsAway() {
        const double rate = 2 * pi * 4;
        const Piece floor = shaken(segment({-1, 0}, {1, 0}), {0, 0.03}, 4);
        const Played run(
            arenaOf({floor}, {0, 0.1}, {0, 0.03 * rate}, {{"ball_radius", 0.1}, {"restitution", 0.0}}), 0.1);
        QCOMPARE(run.story(), "slide 0, lift 0");
        VERIFY_NEAR(run.events[1].after.t, std::asin(g / (0.03 * rate * rate)) / rate, 1e-12);
        VERIFY_NEAR(run.end().energy.total() - run.end().energy.work, run.events[0].before.energy.total(),
                    1e-13);
    }

    void isCarriedByTwoPiecesThatMoveApart() {
        // In a right-angled V, one side of which shakes gently along its normal.
        const Point normal = unit({-1, 1});
        const Pieces funnel{segment({-1, 1}, {1, -1}), shaken(segment({-1, -1}, {1, 1}), normal * 0.05, 1)};
        const Played run(arenaOf(funnel, {0, 0.3}, {}, {{"ball_radius", 0.1}, {"restitution", 0.2}}), 20.1);
        QCOMPARE(run.stop, "");
        QVERIFY(run.events.back().after.t < 2);
        const Point expected = Point{0, 0.1 * std::numbers::sqrt2} + normal * (0.05 * std::sin(0.2 * pi));
        VERIFY_AT(placeIn(run.end()), expected.x, expected.y, 1e-11);
    }

    void shakingWallWakesABallAtRest() {
        const Pieces room{segment({-5, 0}, {5, 0}), shaken(segment({-0.15, -1}, {-0.15, 1}), {0.1, 0}, 1)};
        const Played run(arenaOf(room, {0, 0.1}, {}, {{"ball_radius", 0.1}}), 1);
        QCOMPARE(run.story(), "rest 0, bounce 1, slide 0");
        VERIFY_NEAR(run.events[1].after.t, 1.0 / 12, 1e-12);
        VERIFY_AT(velocityIn(run.end()), 0.4 * pi * std::cos(pi / 6), 0, 1e-11);
    }
};

QTEST_APPLESS_MAIN(ArenaContactTest)
#include "arena_contact_test.moc"
