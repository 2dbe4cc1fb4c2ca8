// A few balls that collide, against theory.

#include "tests/core/systems/arena/arena_support.h"
#include "tests/support/contract.h"
#include "tests/support/gases.h"

#include <boost/math/special_functions/ellint_1.hpp>

using namespace bouncelab;
using namespace bouncelab::testing;
using arena::Body;

namespace {

Body ball(Point place, Point velocity, double radius, double mass = 1) {
    return {.position = place, .velocity = velocity, .radius = radius, .mass = mass};
}

Pieces level() {
    return {segment({-50, 0}, {50, 0})};
}

Point velocityOf(const Played& run, std::size_t which) {
    return velocityIn(run.simulation->sample(which));
}

QString refusalOf(const Parameters& parameters) {
    const std::vector<Problem> problems = arenaModel().check(parameters);
    return problems.empty() ? QString() : QString::fromStdString(problems[0].key + " " + problems[0].message);
}

#define VERIFY_HAS(text, part) QVERIFY2((text).contains(part), qPrintable(text))

} // namespace

class ArenaCollisionTest : public QObject {
    Q_OBJECT

private slots:
    void impactsCountTheDigitsOfPi() {
        for (double ratio = 1; const std::size_t digits : {3, 31, 314, 3141, 31415}) {
            const Played run(collidersOf({segment({0, -1}, {0, 1})},
                                         {ball({1, 0}, {}, 0.1), ball({2, 0}, {-1, 0}, 0.3, ratio)}),
                             100);
            QCOMPARE(run.of(EventKind::Bounce).size() + run.of(EventKind::Collide).size() / 2, digits);
            VERIFY_NEAR(run.simulation->totals()->energy.total() / ratio, 0.5, 1e-13);
            ratio *= 100;
        }
    }

    void lightBallOnAHeavyOneRisesNearlyNineTimes() {
        constexpr double light = 1e-3;
        for (const double gap : {0.0, 1e-9}) {
            const Played run(collidersOf(level(),
                                         {ball({0, 1.1}, {}, 0.1), ball({0, 1.22 + gap}, {}, 0.02, light)},
                                         {{"gravity", g}}),
                             0.5);
            QVERIFY2(run.story().startsWith("bounce 0, collide"), qPrintable(run.story()));
            const double rise = run.simulation->sample(1).energy.total() / (light * g) - 0.22;
            VERIFY_NEAR(rise, std::pow((3 - light) / (1 + light), 2), 1e-7);
        }
    }

    void cradlePassesOnAsManyAsCome() {
        for (const std::size_t thrown : {1, 2, 3}) {
            std::vector<Body> row;
            row.reserve(5);
            for (std::size_t i = 0; i < 5; ++i) {
                row.push_back(ball({0.1 * static_cast<double>(i) - (i < thrown ? 0.33 : 0), 0.7},
                                   {i < thrown ? 1.0 : 0, 0}, 0.05));
            }
            const Played run(collidersOf({}, row), 1);
            for (std::size_t i = 0; i < 5; ++i) {
                VERIFY_AT(velocityOf(run, i), i + thrown >= 5 ? 1 : 0, 0, 1e-14);
            }
        }
    }

    void atOneInstantTheFastestApproachComesFirst() {
        // The three meet at t = 0.7, to rounding, and the order decides where they go.
        const Point slant = heading(2.2);
        std::vector<Body> three{ball({0.3, 0.1}, {}, 0.1), ball({0.3 + 0.2 + 0.7, 0.1}, {-1, 0}, 0.1),
                                ball(Point{0.3, 0.1} + slant * (0.2 + 0.7 * 3), slant * -3, 0.1)};
        std::array<std::size_t, 3> order{0, 1, 2};
        do {
            for (const double error : {0.0, 1e-15, -1e-15}) {
                std::vector<Body> listed{three[order[0]], three[order[1]], three[order[2]]};
                listed[0].position.x += error;
                const Played run(collidersOf({}, listed), 0.71);
                QCOMPARE(order[run.events[0].body] + order[run.events[1].body], 2);
                // The first impact stops the fast one. The middle one then gives all of its vx to the slow
                // one.
                const auto slow = static_cast<std::size_t>(std::ranges::find(order, 1) - order.begin());
                VERIFY_AT(velocityOf(run, slow), -3 * slant.x, 0, 1e-13);
            }
        } while (std::ranges::next_permutation(order).found);

        for (const double speed : {1.5, 4.0}) { // a wall approaches at 1 m/s, and a ball at 0.5 or 3
            const Played run(collidersOf(level(), {ball({0, 0.8}, {0, -1}, 0.1),
                                                   ball({0, 0.3 + 0.7 * speed}, {0, -speed}, 0.1)}),
                             0.71);
            QVERIFY(is(run.events[0], speed < 2 ? EventKind::Bounce : EventKind::Collide));
        }
    }

    void roughImpactKeepsBothMomentaAndReversesTheSlip() {
        const Body a{{0, 0}, {2, 0.3}, 7, 0.2, 3, 0.4};
        const Body b{{1, 0.25}, {-1, 0}, -2, 0.1, 0.5, 1};
        const Played run(
            collidersOf({}, {a, b},
                        {{"restitution", 0.7}, {"friction", 10.0}, {"tangential_restitution", 0.3}}),
            1);
        QCOMPARE(run.events.size(), 2);
        const auto readings = [&](Sample Event::* when) {
            const Sample& one = run.events[run.events[0].body].*when;
            const Sample& two = run.events[1 - run.events[0].body].*when;
            const auto angular = [](const Body& body, const Sample& sample) {
                return body.mass * (cross(placeIn(sample), velocityIn(sample)) +
                                    body.inertia * body.radius * body.radius * sample.state[4]);
            };
            const Point normal = unit(placeIn(one) - placeIn(two));
            const Point rims = velocityIn(one) - leftOf(normal) * (one.state[4] * a.radius) -
                               velocityIn(two) - leftOf(normal) * (two.state[4] * b.radius);
            const Point momentum = velocityIn(one) * a.mass + velocityIn(two) * b.mass;
            return std::array{momentum.x, momentum.y, angular(a, one) + angular(b, two), dot(rims, normal),
                              cross(rims, normal)};
        };
        const auto before = readings(&Event::before);
        const auto after = readings(&Event::after);
        for (std::size_t i = 0; const double factor : {1.0, 1.0, 1.0, -0.7, -0.3}) {
            VERIFY_NEAR(after[i], factor * before[i], 1e-14);
            ++i;
        }
    }

    void twoDiscsInARepeatingPlaneAreASinaiBilliard() {
        for (const double radius : {0.03, 0.2}) { // the larger are near several images of each other
            const Changes plane{{"wrap_x", 1.0}, {"wrap_y", 1.0}, {"gravity", 0.0}};
            const Played pair(collidersOf({},
                                          {ball({0.95, 0.1}, {0.9, -0.13}, radius),
                                           ball({0.4, 0.6}, {-0.1, -0.5}, radius, 3)},
                                          plane),
                              60);
            const Played point(changed(arenaOf({circle({0, 0}, 2 * radius)}, {0.55, 0.5}, {1, 0.37}), plane),
                               60);
            for (std::size_t i = 0; i < 4; ++i) {
                VERIFY_NEAR(pair.events.at(2 * i).after.t, point.events.at(i).after.t, 1e-7);
            }
        }
    }

    void impactSoonAfterAnotherIsElastic() {
        for (const double elasticTime : {0.01, 0.1}) { // the second impact is 0.04 s after the first
            const Played run(
                collidersOf({},
                            {ball({0, 0}, {1, 0}, 0.1), ball({0.5, 0}, {}, 0.1), ball({0.73, 0}, {}, 0.1)},
                            {{"restitution", 0.5}, {"elastic_time", elasticTime}}),
                0.35);
            VERIFY_NEAR(velocityOf(run, 2).x, elasticTime < 0.04 ? 0.75 * 0.75 : 0.75, 1e-15);
        }
    }

    void elasticTimeTakesThePlaceOfLastingContact() {
        const Played run(
            collidersOf(level(), {ball({0, 0.6}, {2, 0}, 0.1)},
                        {{"gravity", g}, {"restitution", 0.5}, {"friction", 0.02}, {"elastic_time", 1e-3}}),
            5);
        QCOMPARE(run.of(EventKind::Bounce).size(), run.events.size());
        const double hop = run.events.back().after.t - run.events[run.events.size() - 2].after.t;
        QVERIFY(hop < 1e-3 && hop >= 0.5e-3);
        VERIFY_NEAR(velocityOf(run, 0).x, 2 / 1.4, 1e-12);
    }

    void ballsCollideWhileAPieceCarriesThem() {
        // From mirrored places in a bowl they meet at the bottom, after the time of a pendulum.
        constexpr double start = 1;
        const double meeting = std::asin(0.1 / 0.9);
        const auto at = [](double angle) {
            return ball({0.9 * std::sin(angle), -0.9 * std::cos(angle)}, {}, 0.1);
        };
        const Parameters bowl = collidersOf({circle({0, 0}, 1)}, {at(-start), at(start)}, {{"gravity", g}});
        const Played run(bowl, 0.6);
        const double modulus = std::sin(start / 2);
        const double t =
            std::sqrt(0.9 / g) * (boost::math::ellint_1(modulus) -
                                  boost::math::ellint_1(modulus, std::asin(std::sin(meeting / 2) / modulus)));
        const Event hit = run.of(EventKind::Collide).at(0);
        VERIFY_NEAR(hit.after.t, t, 1e-12);
        VERIFY_NEAR(std::abs(hit.after.state[0]), 0.1, 1e-12);
        VERIFY_NEAR(run.simulation->totals()->energy.total(), -2 * g * 0.9 * std::cos(start), 1e-11);
        VERIFY_NO_FAULT(slicingFault(arenaModel(), bowl, 3));
    }

    void rollingBallFollowsThrough() {
        // Its spin survives the impact, but for what friction between the balls takes, and then drives it on.
        constexpr double friction = 0.05;
        Body cue = ball({0, 0.1}, {1, 0}, 0.1);
        cue.spin = -10;
        const Played run(
            collidersOf(level(), {cue, ball({1, 0.1}, {}, 0.1)}, {{"gravity", g}, {"friction", friction}}),
            3);
        QCOMPARE(run.of(EventKind::Collide).size(), 2);
        VERIFY_NEAR(run.of(EventKind::Collide)[0].after.t, 0.8, 1e-12);
        // The floor keeps each ball's angular momentum about the point of contact.
        const auto rolling = [&](std::size_t which) {
            const State state = run.simulation->sample(which).state;
            return (state[2] - 0.4 * 0.1 * state[4]) / 1.4;
        };
        VERIFY_NEAR(rolling(0), (0.4 - friction) / 1.4, 1e-12);
        VERIFY_NEAR(rolling(1), (1 - friction) / 1.4, 1e-12);
    }

    void stackAtRestWeighsOnTheFloor() {
        for (const double restitution : {0.0, 1.0}) {
            const Parameters stack = collidersOf(
                level(), {ball({0, 0.1}, {}, 0.1), ball({0, 0.3}, {}, 0.1, 2), ball({0, 0.5}, {}, 0.1, 0.5)},
                {{"gravity", g}, {"restitution", restitution}, {"elastic_time", 1e-3}});
            const auto run = arenaModel().start(stack);
            const double energy = run->totals()->energy.total();
            for (int look = 1; look <= 100; ++look) {
                runTo(*run, look / 100.0);
                QVERIFY(deepestOverlap(*run, stack) < 1e-11);
            }
            const Totals totals = *run->totals();
            VERIFY_AT(totals.impulses[0], 0, -3.5 * g, 1e-2);
            VERIFY_NEAR(run->sample(2).state[1], 0.5, 1e-5);
            QVERIFY(totals.energy.total() <= energy + totals.energy.work + 1e-9);
            QVERIFY(totals.energy.work < 1e-5);
        }
    }

    void ballOnAnotherDoesNotSinkIntoIt() {
        for (const double mass : {0.01, 1.0, 30.0}) {
            const Parameters pair = collidersOf(
                level(), {ball({0, 0.1}, {}, 0.1), ball({0, 0.3}, {}, 0.1, mass)}, {{"gravity", g}});
            const auto run = arenaModel().start(pair);
            for (int look = 1; look <= 100; ++look) {
                runTo(*run, look * 2e-4);
                VERIFY_NEAR(deepestOverlap(*run, pair), 0, 64 * 0x1p-43); // the skin of this drawing
            }
        }
    }

    void ballThatHasLeftIsHitNoMore() {
        const Played run(collidersOf({asExit(segment({1, -1}, {1, 1}))},
                                     {ball({0.5, 0}, {1, 0}, 0.1), ball({0, 0}, {1, 0}, 0.1)}),
                         3);
        QCOMPARE(run.story(), "exit 0, exit 0");
        QCOMPARE(run.simulation->census(), (Census{.exits = {2}}));
        VERIFY_AT(placeIn(run.end()), 1, 0, 1e-15);
    }

    void ballsAreReleasedWhereThereIsRoom() {
        const Parameters stream = arenaOf({}, {0, 0}, {1, 0},
                                          {{"gravity", 0.0},
                                           {"collisions", true},
                                           {"ball_radius", 0.1},
                                           {"balls", 3.0},
                                           {"spacing", 0.0},
                                           {"interval", 0.25}});
        const Played free(stream, 0.3);
        QCOMPARE(free.simulation->census(), (Census{.waiting = 1, .inside = 2}));
        VERIFY_AT(placeIn(free.simulation->sample(1)), 0.05, 0, 1e-15);
        VERIFY_HAS(Played(stream.with("interval", 0.15), 1).stop,
                   "At t = 0.15 s, ball 1 at (0, 0) is due to start, but ball 0 is in the way");

        const Parameters rain =
            changed(stream, {{"start", "random"}, {"spread_y", 3.0}, {"balls", 100.0}, {"interval", 0.04}});
        const Played poured(rain, 4);
        QCOMPARE(poured.stop, "");
        QVERIFY(deepestOverlap(*poured.simulation, rain) < 1e-12);
        VERIFY_NO_FAULT(slicingFault(arenaModel(), rain, 3));
    }

    void motionWithNoAnswerStops() {
        const std::vector row{ball({0.25, 0}, {1, 0}, 0.25), ball({0.75, 0}, {}, 0.25)};
        const Played tight(collidersOf(box({0, -1}, {1, 1}), row), 1);
        VERIFY_HAS(tight.stop, "At t = 0 s, ball");
        VERIFY_HAS(tight.stop, "more room");

        const Pieces press{segment({0, -1}, {0, 1}), shaken(segment({1.1, -1}, {1.1, 1}), {-0.2, 0}, 1)};
        const auto squeezed = arenaModel().start(collidersOf(press, row, {{"restitution", 0.5}}));
        QVERIFY_THROWS_EXCEPTION(RunStopped, runTo(*squeezed, 1));
        VERIFY_NEAR(squeezed->time(), 1.0 / 12, 1e-4);
    }

    void overlapAtTheStartIsRefusedByName() {
        const std::vector three{ball({0.05, 0}, {}, 0.1), ball({0.5, 0}, {}, 0.1), ball({0.9, 0}, {}, 0.1)};
        QCOMPARE(refusalOf(collidersOf({}, three)), "");
        const Parameters overSeam = collidersOf({}, three, {{"wrap_x", 1.0}});
        QCOMPARE(refusalOf(overSeam), "bodies.2.x is 0.9 and y is 0, so ball 2 overlaps ball 0; their "
                                      "centres must be at least 0.2 m apart");
        QCOMPARE(refusalOf(overSeam.with("collisions", false)), "");
        VERIFY_HAS(Played(overSeam, 1).stop, "ball 2 overlaps ball 0");
        VERIFY_HAS(refusalOf(collidersOf({}, three, {{"wrap_y", 0.15}})),
                   "wrap_y is 0.15, so a ball overlaps its own image");

        const Parameters row =
            arenaOf({}, {0, 0}, {}, {{"collisions", true}, {"ball_radius", 0.05}, {"balls", 30.0}});
        VERIFY_HAS(refusalOf(row), "spacing is 1e-9, so ball 1 overlaps ball 0");
        QCOMPARE(refusalOf(row.with("spacing", 0.1)), "");
        VERIFY_HAS(refusalOf(changed(row, {{"spacing", 0.1}, {"wrap_x", 2.0}})), "ball 20 overlaps ball 0");
        VERIFY_HAS(refusalOf(row.with("start", "fan")), "ball 1 starts on ball 0");
    }

    void reversalRetracesTheMotion() {
        Body spinning = ball({0.3, 0.5}, {1, 2}, 0.1);
        spinning.spin = 5;
        const std::vector balls{spinning, ball({0.7, 0.6}, {-1, 0}, 0.15, 2),
                                ball({0.5, 0.2}, {0.2, 1}, 0.08)};
        const Parameters forward =
            collidersOf(box({0, 0}, {1, 1}), balls,
                        {{"gravity", g}, {"friction", 100.0}, {"tangential_restitution", 1.0}});
        const Parameters reversed =
            *arenaModel().abilities.reversedAt(*arenaModel().abilities.reversedAt(forward, 5), 0.8);
        QCOMPARE(reversed.numbers(keys::arena::reversals), std::vector{0.8});
        const Played run(reversed, 1.6);
        QVERIFY(run.of(EventKind::Collide).size() >= 8);
        QCOMPARE(run.of(EventKind::Reverse).size(), 3);
        for (std::size_t i = 0; i < balls.size(); ++i) {
            const Sample end = run.simulation->sample(i);
            VERIFY_AT(placeIn(end), balls[i].position.x, balls[i].position.y, 1e-10);
            VERIFY_AT(velocityIn(end), -balls[i].velocity.x, -balls[i].velocity.y, 1e-9);
            VERIFY_NEAR(end.state[4], -balls[i].spin, 1e-8);
        }
        VERIFY_NO_FAULT(slicingFault(arenaModel(), reversed, 2));
    }

    void twinStartsAHairAwayWhereThereIsRoom() {
        const Parameters row =
            collidersOf({}, {ball({0, 0}, {}, 0.5), ball({1, 0}, {}, 0.5), ball({2, 0}, {}, 0.5)});
        const auto twin = arenaModel().abilities.startTwin(row, 1e-9);
        VERIFY_AT(placeIn(twin->sample(1)), 1, 1e-9, 0);
        VERIFY_AT(placeIn(twin->sample(2)), 2, 0, 0);
    }

    void lateImpactsAreAsExactAsEarlyOnes() {
        const Parameters pair = collidersOf(box({0, 0}, {1, 1}),
                                            {ball({0.3, 0.5}, {1, 0.3}, 0.2), ball({0.8, 0.4}, {0, 1}, 0.1)});
        const auto run = arenaModel().start(pair);
        runTo(*run, 1e5);
        std::vector<Event> events;
        runTo(*run, 1e5 + 100, &events);
        std::erase_if(events, [](const Event& event) { return !event.other; });
        QVERIFY(events.size() > 100);
        for (std::size_t i = 0; i < events.size(); i += 2) {
            VERIFY_NEAR(norm(placeIn(events[i].after) - placeIn(events[i + 1].after)), 0.3, 1e-14);
        }
    }
};

QTEST_APPLESS_MAIN(ArenaCollisionTest)
#include "arena_collision_test.moc"
