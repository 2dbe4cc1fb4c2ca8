#include "core/systems/arena/setup.h"
#include "core/systems/arena/wall_loads.h"
#include "tests/core/systems/arena/arena_support.h"

#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr double r = 0.1;

Parameters roughBall(const Pieces& pieces, Point position, Point velocity, double friction, double spin = 0) {
    return arenaOf(pieces, position, velocity, {{"ball_radius", r}, {"friction", friction}, {"spin", spin}});
}

Pieces floorOnly() {
    return {segment({-100, 0}, {100, 0})};
}

/// The ball's corner is at the origin, and it lies to the right.
Pieces corner() {
    return {segment({0, 0}, {100, 0}), segment({0, 0}, {0, 100})};
}

/// With sides that rise at this angle.
Pieces trough(double angle) {
    return {segment({}, heading(pi - angle) * 100), segment({}, heading(angle) * 100)};
}

double rimIn(const Sample& sample) {
    return sample.state[4] * r;
}

using Vector = std::array<double, 3>;

template <class Law>
Vector integrated(const Law& law, Vector state, double from, double to) {
    constexpr int steps = 1000;
    boost::numeric::odeint::runge_kutta_fehlberg78<Vector> stepper;
    for (int i = 0; i < steps; ++i) {
        stepper.do_step(law, state, from + (to - from) * i / steps, (to - from) / steps);
    }
    return state;
}

/// Of the middle ball, from its start to `t`.
struct Carried {
    Carried(const Parameters& parameters, double t) {
        const arena::Setup setup(parameters);
        const arena::Mover mover(*setup.world, setup.starts.traits(0));
        arena::Ball ball = setup.ballAtStart(0);
        for (mover.step(ball);; mover.step(ball)) {
            for (const arena::Load& load :
                 loadsUpTo(ball, *setup.world, setup.starts.traits(0), ball.elapsedAt(t))) {
                impulses.at(load.piece) = impulses.at(load.piece) + load.impulse;
                normals.at(load.piece) += load.normal;
            }
            if (ball.due > t) {
                break;
            }
        }
    }

    std::array<Point, 2> impulses{};
    std::array<double, 2> normals{};
};

} // namespace

class ArenaFrictionTest : public QObject {
    Q_OBJECT

private slots:
    void superballComesBackFromUnderATable() {
        const Pieces table{segment({-9, 0}, {9, 0}), segment({-9, 1}, {9, 1})};
        const Played run(
            roughBall(table, {0, 0.5}, {1, -1}, 10).with("gravity", 0.0).with("tangential_restitution", 1.0),
            2.1);
        QCOMPARE(run.story(), "bounce 0, bounce 1, bounce 0");
        for (std::size_t i = 0; const double factor : {3.0 / 7, -31.0 / 49, -333.0 / 343}) {
            VERIFY_NEAR(run.events[i].after.state[2], factor, 1e-15);
            VERIFY_NEAR(run.events[i++].after.energy.total(), 1, 1e-15);
        }
    }

    void impactsKeepTheAngularMomentumAboutTheContact() {
        const Pieces room =
            plus(box({-1, 0}, {1, 2}), {segment({-0.6, 0.5}, {-0.4, 0.7}), circle({0.4, 0.6}, 0.2),
                                        shaken(ellipse({0, 1.3}, {0.3, 0.1}), {0.05, 0.02}, 2)});
        std::size_t onEnds = 0;
        for (int i = 0; i < 40; ++i) {
            const Played run(roughBall(room, {-0.7, 1.7}, heading(i) * 5, 0.3, 20).with("gravity", 0.0), 3);
            for (const Event& event : run.of(EventKind::Bounce)) {
                const Point place = placeIn(event.after);
                const Point along = unit({0.2, 0.2});
                const double foot = dot(place - Point{-0.6, 0.5}, along);
                const double within = std::clamp(foot, 0.0, norm({0.2, 0.2}));
                if (*event.piece == 4 || *event.piece == 5) {
                    const Point normal = unit(
                        place - (*event.piece == 5 ? Point{0.4, 0.6} : Point{-0.6, 0.5} + along * within));
                    const auto momentum = [&](const Sample& sample) {
                        return cross(normal, velocityIn(sample)) + 0.4 * rimIn(sample);
                    };
                    VERIFY_NEAR(momentum(event.after), momentum(event.before), 1e-12);
                    onEnds += *event.piece == 4 && foot != within ? 1 : 0;
                }
                QVERIFY(event.after.energy.total() - event.after.energy.work <=
                        event.before.energy.total() - event.before.energy.work + 1e-13);
            }
        }
        QVERIFY(onEnds > 10);
    }

    void shakingFloorDragsABallAlongAndWorksOnIt() {
        // It lands after one period, when the floor moves at `speed`.
        const double speed = 0.1 * 2 * pi;
        const Played run(roughBall({shaken(floorOnly()[0], {0.1, 0}, 1)}, {0, r + g / 2}, {}, 1), 1.1);
        VERIFY_NEAR(run.end().state[2], speed * 2 / 7, 1e-13);
        VERIFY_NEAR(rimIn(run.end()), speed * 5 / 7, 1e-13);
        VERIFY_NEAR(run.end().energy.work, speed * speed * 2 / 7, 1e-12);
    }

    void pointHasNoFriction() {
        const Parameters point =
            roughBall(loop(), {-4, 3}, {1, 0}, 0, 7).with("ball_radius", 0.0).with("restitution", 0.3);
        QVERIFY(Played(point, 5).events == Played(point.with("friction", 1.0), 5).events);
    }

    void slidingEndsInRolling() {
        for (const double inertia : {0.01, 0.4, 0.5, 1.0}) {
            for (const double friction : {0.05, 0.3, 100.0}) {
                const Played run(roughBall(floorOnly(), {0, r}, {3, 0}, friction).with("inertia", inertia),
                                 10);
                QCOMPARE(run.story(), "slide 0, roll 0");
                const double t = 3 * inertia / (1 + inertia) / (friction * g);
                const double speed = 3 / (1 + inertia);
                VERIFY_NEAR(run.events[1].after.t, t, 1e-15 * t);
                VERIFY_NEAR(run.end().state[2], speed, 1e-14);
                VERIFY_NEAR(rimIn(run.end()), -speed, 1e-14);
                VERIFY_NEAR(run.end().state[0], (3 + speed) / 2 * t + speed * (10 - t), 1e-12);
                VERIFY_NEAR(
                    std::remainder(run.simulation->details()[0].angle + speed * (10 - t / 2) / r, 2 * pi), 0,
                    1e-6);
            }
        }
    }

    void backspinStopsOrReturnsABall() {
        const Played stopped(roughBall(floorOnly(), {0, r}, {2, 0}, 0.3, 2 / (0.4 * r)), 5);
        QCOMPARE(stopped.story(), "slide 0, rest 0");
        VERIFY_NEAR(stopped.end().state[0], 2 / (0.3 * g), 1e-14);
        QCOMPARE(stopped.end().energy.kinetic, 0.0);
        VERIFY_NEAR(Played(roughBall(floorOnly(), {0, r}, {2, 0}, 0.3, 120), 5).end().state[2],
                    (2 - 0.4 * 12) / 1.4, 1e-14);
    }

    void endlessBouncesEndInRolling() {
        for (const double friction : {0.01, 0.2, 3.0}) {
            for (const double grip : {0.0, 0.5, 1.0}) {
                const Played run(roughBall(floorOnly(), {0, 1}, {2, 0}, friction, 5)
                                     .with("restitution", 0.7)
                                     .with("tangential_restitution", grip),
                                 20);
                QVERIFY2(is(run.events.back(), EventKind::Roll), qPrintable(run.story()));
                QCOMPARE(run.of(EventKind::Roll).size(), 1U);
                VERIFY_NEAR(run.end().state[2], (2 - 0.4 * 5 * r) / 1.4, 1e-13);
            }
        }
    }

    void rollsDownASlopeUntilItIsTooSteep() {
        for (const double inertia : {0.4, 0.5, 1.0}) {
            for (const double angle : {0.01, 0.5, 1.4}) {
                const Point down = heading(-angle);
                const double least = std::tan(angle) * inertia / (1 + inertia);
                const auto with = [&](double friction) {
                    return Played(roughBall({segment(-down, down * 30)}, leftOf(down) * r, {}, friction)
                                      .with("inertia", inertia),
                                  2);
                };
                for (const double friction : {least, least * (1 + 1e-9), 2.0 + least}) {
                    const Played run = with(friction);
                    QCOMPARE(run.story(), "roll 0");
                    VERIFY_NEAR(dot(velocityIn(run.end()), down), 2 * g * std::sin(angle) / (1 + inertia),
                                1e-13);
                }
                for (const double friction : {least * (1 - 1e-9), least / 2}) {
                    const Played run = with(friction);
                    QCOMPARE(run.story(), "slide 0");
                    VERIFY_NEAR(dot(velocityIn(run.end()), down),
                                2 * g * (std::sin(angle) - friction * std::cos(angle)), 1e-13);
                    VERIFY_NEAR(rimIn(run.end()), -2 * g * friction * std::cos(angle) / inertia, 1e-13);
                }
            }
        }
    }

    void slipsBeforeItLeavesASphere() {
        constexpr double start = 0.2;
        constexpr double track = 1 + r;
        for (const double friction : {0.1, 0.5, 3.0, 100.0}) {
            for (const Piece& hill : {circle({}, 1), ellipse({}, {1, 1}, 0.3)}) {
                const Played run(roughBall({hill}, {0, track}, {start, 0}, friction, -start / r), 10);
                QCOMPARE(run.story(), "roll 0, slide 0, lift 0");
                // While it rolls, energy gives the speed, and the friction is 2/7 of the pull.
                const Sample& slip = run.events[1].after;
                const double angle = std::atan2(slip.state[0], slip.state[1]);
                const double square = start * start + 2 * g * track * (1 - std::cos(angle)) / 1.4;
                VERIFY_NEAR(g * std::sin(angle) / 3.5 / friction, g * std::cos(angle) - square / track,
                            1e-11);

                const auto pressure = [](const Vector& now) {
                    return g * std::cos(now[0]) - now[1] * now[1] / track;
                };
                const auto law = [&](const Vector& now, Vector& rate, double /*t*/) {
                    rate = {now[1] / track, g * std::sin(now[0]) - friction * pressure(now),
                            -friction * pressure(now) / 0.4};
                };
                const Sample& lift = run.events[2].after;
                const Vector end =
                    integrated(law, {angle, std::sqrt(square), -std::sqrt(square)}, slip.t, lift.t);
                VERIFY_NEAR(pressure(end), 0, 1e-10);
                VERIFY_AT(placeIn(lift), track * std::sin(end[0]), track * std::cos(end[0]), 1e-11);
                VERIFY_NEAR(rimIn(lift), end[2], 1e-11);
            }
        }
    }

    void rollsOverTheEndOfATableAsOverASphere() {
        const Played table(roughBall({segment({-1, 0}, {0, 0})}, {-0.3, r}, {0.3, 0}, 0.5, -3), 2);
        const Played pin(roughBall({segment({}, {})}, {0, r}, {0.3, 0}, 0.5, -3), 1);
        QCOMPARE(table.story(), "roll 0, slide 0, lift 0");
        VERIFY_AT(placeIn(table.end()), pin.end().state[0], pin.end().state[1], 1e-10);
        const Sample& slip = table.events[1].after;
        const double square = 0.09 + 2 * g * (r - slip.state[1]) / 1.4;
        VERIFY_NEAR(g * slip.state[0] / 3.5, 0.5 * (g * slip.state[1] - square), 1e-12);
    }

    void loopNeedsTwoPointSevenRadii() {
        const auto from = [&](double radii) {
            const Point onRamp = loop().front().points[1] + Point{1, 1} * (r / std::numbers::sqrt2);
            return Played(
                roughBall(loop(), onRamp + Point{-1, 1} * (r + radii * (1 - r) - onRamp.y), {}, 100), 3);
        };
        const Played enough = from(2.7001);
        QVERIFY2(enough.story().startsWith("roll 0, roll 1, roll 2, roll 3, lift 3"),
                 qPrintable(enough.story()));
        VERIFY_AT(placeIn(enough.events[4].after), r - 1, 1, 1e-10);
        VERIFY_NEAR(enough.events[4].after.energy.total(), enough.events[0].after.energy.total(), 1e-11);
        const Played tooLow = from(2.699);
        QVERIFY2(tooLow.story().startsWith("roll 0, roll 1, roll 2, roll 3, slide 3, lift 3"),
                 qPrintable(tooLow.story()));
        QVERIFY(tooLow.events[5].after.state[0] > 0);
    }

    void rollsInACurveAsASlowerSlide() {
        // Rolling is sliding under a gravity of g/(1 + α).
        const Point start = Point{0.8, 0.64} + unit({-1.6, 1}) * r;
        const Played rolling(roughBall({parabola()}, start, {}, 1), 100);
        const Played sliding(roughBall({parabola()}, start, {}, 0).with("gravity", g / 1.4), 100);
        QCOMPARE(rolling.story(), "roll 0");
        VERIFY_AT(placeIn(rolling.end()), sliding.end().state[0], sliding.end().state[1], 1e-9);
        VERIFY_NEAR(rolling.end().energy.total(), g * start.y, 1e-11);
    }

    void slipsInABowlUntilItsSwingIsSmallEnough() {
        const Played run(roughBall({circle({0, 1}, 1)}, {r - 1, 1}, {}, 0.1), 60);
        QCOMPARE(run.stop, "");
        double energy = HUGE_VAL;
        for (std::size_t i = 0; i < run.events.size(); ++i) {
            QVERIFY(is(run.events[i], i % 2 == 0 ? EventKind::Slide : EventKind::Roll));
            QVERIFY(i == 0 || run.events[i].after.t > run.events[i - 1].after.t + 1e-3);
            QVERIFY(run.events[i].after.energy.total() <= energy + 1e-13);
            energy = run.events[i].after.energy.total();
        }
        // It tends from above to the swing at whose ends tan θ = 3.5 μ.
        const double limit = g * (1 - (1 - r) * std::cos(std::atan(0.35)));
        QVERIFY(energy > limit && energy < limit * 1.02);
    }

    void ridesAFloorThatShakesSideways() {
        const double rate = 2 * pi;
        const auto on = [&](double friction) {
            return Played(roughBall({shaken(floorOnly()[0], {0.1, 0}, 1)}, {0, r}, {0.1 * rate, 0}, friction),
                          3.1);
        };
        const Played rolling = on(1);
        QCOMPARE(rolling.story(), "roll 0");
        VERIFY_NEAR(rolling.end().state[2], 0.1 * rate * (5 + 2 * std::cos(rate * 3.1)) / 7, 1e-14);
        VERIFY_NEAR(rolling.end().energy.total() - rolling.end().energy.work,
                    rolling.events[0].before.energy.total(), 1e-13);
        const Played slipping = on(0.05);
        QVERIFY(slipping.story().startsWith("roll 0, slide 0"));
        VERIFY_NEAR(slipping.events[1].after.t, std::asin(3.5 * 0.05 * g / (0.1 * rate * rate)) / rate,
                    1e-13);
        VERIFY_NEAR(slipping.end().state[2] - 0.4 * rimIn(slipping.end()), 0.1 * rate, 1e-14);
    }

    void spinsDownInACorner() {
        for (const double friction : {0.1, 0.5, 2.0}) {
            const Parameters parameters = roughBall(corner(), {r, r}, {}, friction, 50);
            const double braking = g * friction * (1 + friction) / (1 + friction * friction) / 0.4;
            const Played run(parameters, 100);
            QCOMPARE(run.events.size(), 2U);
            QVERIFY(is(run.events[0], EventKind::Slide) && is(run.events[1], EventKind::Rest));
            VERIFY_NEAR(run.events[1].after.t, 5 / braking, 1e-14);
            VERIFY_AT(placeIn(run.end()), r, r, 1e-15);
            QCOMPARE(run.end().energy.kinetic, 0.0);
            VERIFY_NEAR(std::remainder(run.simulation->details()[0].angle - 50 * 2.5 / braking, 2 * pi), 0,
                        1e-6);

            const Carried carried(parameters, 0.1);
            const double onFloor = 0.1 * g / (1 + friction * friction);
            VERIFY_NEAR(carried.normals[0], onFloor, 1e-14);
            VERIFY_NEAR(carried.normals[1], friction * onFloor, 1e-14);
            VERIFY_AT(carried.impulses[0], friction * onFloor, -onFloor, 1e-14);
            VERIFY_AT(carried.impulses[1], -friction * onFloor, -friction * friction * onFloor, 1e-14);
        }
    }

    void spinClimbsASlopeThatIsLessThanItsFriction() {
        const auto with = [](double friction, double spin) {
            return Played(roughBall(trough(0.3), {0, r / std::cos(0.3)}, {}, friction, spin), 0.2).end();
        };
        for (const double way : {1.0, -1.0}) {
            VERIFY_NEAR(norm(velocityIn(with(0.3, 100 * way))), 0, 1e-15);
            const double speed = 0.2 * g * (0.32 * std::cos(0.3) - std::sin(0.3));
            VERIFY_AT(velocityIn(with(0.32, 100 * way)), -way * speed * std::cos(0.3), speed * std::sin(0.3),
                      1e-14);
        }
    }

    void comesToRestInAnyTrough() {
        for (const double angle : {0.2, pi / 4, 1.3, 1.56}) {
            for (const double restitution : {0.0, 0.5, 0.9}) {
                for (const double friction : {0.05, 0.5, 5.0}) {
                    const double bottom = r / std::cos(angle);
                    const Played run(roughBall(trough(angle), {0, bottom + 0.5}, {0.3, 0}, friction, 30)
                                         .with("restitution", restitution),
                                     3000);
                    const QString text =
                        QStringLiteral("%1 %2 %3: ").arg(angle).arg(restitution).arg(friction) + run.story();
                    QVERIFY2(is(run.events.back(), EventKind::Rest), qPrintable(text));
                    VERIFY_AT(placeIn(run.end()), 0, bottom, 1e-9);
                    QCOMPARE(run.end().energy.kinetic, 0.0);
                }
            }
        }
    }

    void elasticBallIsWornDownInAShallowTrough() {
        const auto simulation =
            arenaModel().start(roughBall(trough(0.2), {0, r / std::cos(0.2) + 0.5}, {0.3, 0}, 0.5, 30));
        QVERIFY(simulation->advanceTo(100, 100'000, nullptr));
        QCOMPARE(simulation->sample(0).energy.kinetic, 0.0);
    }

    void isCarriedByTwoRoughPiecesThatMoveApart() {
        // One side of a right-angled V shakes along its normal, so the ball moves along the other.
        const Point normal = unit({-1, 1});
        const Pieces funnel{segment({-1, 1}, {1, -1}), shaken(segment({-1, -1}, {1, 1}), normal * 0.05, 1)};
        const auto law = [](const Vector& now, Vector& rate, double t) {
            // The slips are rim − speed on the still side, and the rim alone on the other. Both are positive.
            constexpr double friction = 0.02;
            const double weight = g / std::numbers::sqrt2;
            const double push = weight - 0.05 * 4 * pi * pi * std::sin(2 * pi * t);
            const double still = (weight + friction * push) / (1 + friction * friction);
            const double moving = push - friction * still;
            rate = {now[1], -friction * (still + moving) / 0.4,
                    moving * 0.05 * 2 * pi * std::cos(2 * pi * t)};
        };
        const Parameters parameters =
            roughBall(funnel, {0, r * std::numbers::sqrt2}, normal * (0.1 * pi), 0.02, 50);
        const Sample early = Played(parameters, 1.3).end();
        const Vector expected = integrated(law, {0, 5, 0}, 0, 1.3);
        VERIFY_NEAR(rimIn(early), expected[1], 1e-12);
        VERIFY_NEAR(early.energy.work, expected[2], 1e-12);

        for (const double friction : {0.02, 0.3, 0.9}) {
            const Played run(parameters.with("friction", friction).with("restitution", 0.2), 20.1);
            QCOMPARE(run.stop, "");
            const Point place = Point{0, r * std::numbers::sqrt2} + normal * (0.05 * std::sin(0.2 * pi));
            VERIFY_AT(placeIn(run.end()), place.x, place.y, 1e-10);
            QVERIFY(std::abs(rimIn(run.end())) <= 0.1 * pi);
            QVERIFY(run.end().energy.total() - run.end().energy.work < run.events[0].before.energy.total());
        }
    }

    void narrowWedgeDoesWhatItsBouncesAddUpTo() {
        constexpr double angle = 5e-5;
        const Pieces wedge{segment({-2, 0}, {2, 0}),
                           segment({-2, 2 * r + 2 * angle}, {2, 2 * r - 2 * angle})};
        for (const double friction : {angle / 20, angle / 5, 0.3}) {
            Point velocity{1, 0};
            double rim = 0;
            for (Point normal = unit({-angle, -1}); dot(velocity, normal) < 0;
                 normal = normal.y < 0 ? Point{0, 1} : unit({-angle, -1})) {
                const double push = -2 * dot(velocity, normal);
                const double slip = cross(velocity, normal) + rim;
                const double rub = -std::copysign(std::min(friction * push, std::abs(slip) / 3.5), slip);
                velocity = velocity + normal * push - leftOf(normal) * rub;
                rim += rub / 0.4;
                if (norm(velocity) < 0.02) {
                    break; // the rest is a rattle that dies out
                }
            }
            const Played run(roughBall(wedge, {-0.5, r}, {1, 0}, friction).with("gravity", 0.0), 0.6);
            QCOMPARE(run.stop, "");
            VERIFY_NEAR(run.end().state[2], velocity.x, 0.02);
        }
    }

    void ballThatFrictionLocksStopsTheRun() {
        // A wall that leans over the floor closes in. The ball is squeezed out, unless friction is above
        // tan(0.15).
        const Point along = heading(0.3);
        const Pieces jaws{floorOnly()[0], shaken(segment({}, along * 2), {0, -0.01}, 1)};
        const Parameters parameters =
            roughBall(jaws, {r / std::tan(0.15), r}, {}, 0.1).with("restitution", 0.0);
        const Played slippery(parameters, 0.25);
        QCOMPARE(slippery.stop, "");
        QVERIFY(slippery.end().state[0] > r / std::tan(0.15) + 0.01 / std::tan(0.3));
        const Played locked(parameters.with("friction", 0.2), 0.25);
        QVERIFY2(locked.stop.contains("squeezed by piece 0 and piece 1. Friction keeps it"),
                 qPrintable(locked.stop));
    }

    void piecesBearTheBall() {
        const Carried resting(roughBall(trough(0.3), {0, r / std::cos(0.3)}, {}, 0.5), 2);
        VERIFY_AT(resting.impulses[1], g * std::tan(0.3), -g, 1e-14);
        VERIFY_NEAR(resting.normals[0], g / std::cos(0.3), 1e-14);
        VERIFY_AT(Carried(roughBall(floorOnly(), {0, r}, {}, 0), 2).impulses[0], 0, -2 * g, 1e-14);
        const Carried rolling(roughBall(floorOnly(), {0, r}, {7, 0}, 0.5), 2);
        VERIFY_AT(rolling.impulses[0], 2, -2 * g, 1e-13);
        VERIFY_NEAR(rolling.normals[0], 2 * g, 1e-13);
        // Half a turn in a ring, without gravity.
        const Carried turning(roughBall({circle({}, 1 + r)}, {0, -1}, {2, 0}, 0).with("gravity", 0.0),
                              pi / 2);
        VERIFY_AT(turning.impulses[0], 4, 0, 1e-13);
        VERIFY_NEAR(turning.normals[0], 2 * pi, 1e-13);
    }

    void angleIsFrozenAtAnExit() {
        for (const double friction : {0.0, 0.5}) {
            const Played run(
                roughBall({asExit(segment({1, -1}, {1, 1}))}, {}, {2, 0}, friction, 3).with("gravity", 0.0),
                9);
            VERIFY_NEAR(run.simulation->details()[0].angle, 1.5, 1e-7);
        }
    }
};

QTEST_APPLESS_MAIN(ArenaFrictionTest)
#include "arena_friction_test.moc"
