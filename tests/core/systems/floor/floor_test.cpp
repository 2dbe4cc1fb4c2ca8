#include "core/systems/floor/floor_model.h"
#include "tests/support/checks.h"
#include "tests/support/reference_case.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

constexpr double g = 9.81;

struct Run {
    std::vector<Event> events;
    Sample end;

    Run(const Parameters& parameters, double until) {
        const auto simulation = floorModel().start(parameters);
        runTo(*simulation, until, &events);
        end = simulation->sample(0);
    }

    [[nodiscard]] std::string kind(std::size_t i) const {
        return floorModel().info.eventKinds[events.at(i).kind];
    }
    [[nodiscard]] std::string lastKind() const { return kind(events.size() - 1); }
};

Parameters floorWith(Changes changes) {
    return parametersOf(floorModel(), changes);
}

/// A table at 1 Hz whose greatest acceleration is `gamma` times gravity, with the ball riding it.
Parameters riding(double gamma, double restitution) {
    const double amplitude = gamma * g / (4 * pi * pi);
    return floorWith({{"table_amplitude", amplitude},
                      {"table_frequency", 1.0},
                      {"height", 0.0},
                      {"velocity", amplitude * (2 * pi)},
                      {"restitution", restitution},
                      {"stop_height", 0.0}});
}

/// The orbit of one bounce a cycle at restitution 1/2: it leaves at g/2, from a table that moves at g/6.
Point oneBounceOrbit(double gamma) {
    return {std::acos(pi / 3 / gamma), g / 2 - g / 6};
}

/// How much two successive flights differ in the end, after a start beside that orbit.
double flightDifference(double gamma) {
    const Point orbit = oneBounceOrbit(gamma);
    const Run run(
        floorModel().abilities.section(riding(gamma, 0.5))->startAt({orbit.x + 1e-3, orbit.y}).value(),
        20000);
    const auto time = [&](std::size_t back) { return run.events[run.events.size() - back].after.t; };
    return std::abs(time(1) - 2 * time(2) + time(3));
}

} // namespace

class FloorTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheReferenceCases() {
        QCOMPARE(referenceCases("floor").size(), 5U);
        for (const std::string& name : referenceCases("floor")) {
            const std::string fault = referenceFault(name);
            QVERIFY2(fault.empty(), fmt::format("{}: {}", name, fault).c_str());
        }
    }

    void defaultsGiveNineImpacts() {
        const Run run(floorModel().defaults(), 100);
        QCOMPARE(run.events.size(), 9U);
        VERIFY_NEAR(run.events.front().after.t, 1.0096376, 5e-8);
        VERIFY_NEAR(run.events.back().after.t, 5.4496627, 5e-8);
        QCOMPARE(run.lastKind(), "rest");
    }

    void endlessBouncesEndOnTime() {
        for (const double e : {0.0, 1e-200, 0.7, 0.99}) {
            const Run run(floorWith({{"height", 1.0}, {"restitution", e}, {"stop_height", 0.0}}), 1e9);
            const double end = std::sqrt(2 / g) * (1 + e) / (1 - e);
            QCOMPARE(run.lastKind(), "rest");
            VERIFY_NEAR(run.events.back().after.t, end, 1e-14 * end);
            QVERIFY(run.end.state == State{});
        }
    }

    void millionsOfBouncesEndOnTime() {
        const double e = 0.999999;
        const double end = std::sqrt(2 / g) * (1 + e) / (1 - e);
        const auto simulation =
            floorModel().start(floorWith({{"height", 1.0}, {"restitution", e}, {"stop_height", 0.0}}));
        runTo(*simulation, end * (1 - 1e-12));
        std::vector<Event> events;
        runTo(*simulation, end * (1 + 1e-12), &events);
        QCOMPARE(floorModel().info.eventKinds[events.at(0).kind], "rest");
        VERIFY_NEAR(static_cast<double>(simulation->eventCount()), 21e6, 0.5e6);
    }

    void perfectBallKeepsItsSpeedAndRhythm() {
        const Run run(floorWith({{"restitution", 1.0}}), 1e5);
        QCOMPARE(run.events.back().after.state, run.events.front().after.state);
        VERIFY_NEAR(run.events.back().after.t,
                    std::sqrt(10 / g) * static_cast<double>(2 * run.events.size() - 1), 1e-10);
    }

    void startsOnTheFloor() {
        QVERIFY(Run(floorWith({{"height", 0.0}}), 10).events.empty());
        const Run thrownDown(floorWith({{"height", 0.0}, {"velocity", -2.0}}), 0);
        QCOMPARE(thrownDown.kind(0), "bounce");
        VERIFY_NEAR(thrownDown.end.state[1], 1.4, 1e-15);
    }

    void longFallReachesTerminalSpeed() {
        // h(t) = h₀ − ln(cosh νt)/k, far beyond where cosh overflows.
        const Run run(floorWith({{"height", 1e4}, {"drag", 2.0}}), 1e4);
        VERIFY_NEAR(run.events.at(0).before.state[1], -std::sqrt(g / 2), 1e-15);
        VERIFY_NEAR(run.events.at(0).before.t, (2e4 + std::numbers::ln2) / std::sqrt(2 * g), 1e-11);
        VERIFY_NEAR(Run(floorWith({{"height", 1e4}, {"drag", 2.0}}), 1000).end.state[0],
                    1e4 - (1000 * std::sqrt(2 * g) - std::numbers::ln2) / 2, 1e-11);
    }

    void vanishingDragChangesNothing() {
        for (const double drag : {5e-324, 1e-300, 1e-150, 1e-18}) {
            VERIFY_NEAR(Run(floorWith({{"drag", drag}}), 4).end.state[0],
                        Run(floorModel().defaults(), 4).end.state[0], 1e-13);
        }
    }

    void contactTimeHasAnEndAtItsExtremes() {
        const Run dead(floorWith({{"contact_time", 0.05}, {"restitution", 0.0}}), 10);
        QCOMPARE(dead.events.size(), 2U);
        QCOMPARE(dead.lastKind(), "rest");
        VERIFY_NEAR(dead.events[1].after.t, std::sqrt(10 / g) + 0.05, 1e-15);
        QCOMPARE(Run(floorWith({{"contact_time", 0.05}, {"stop_height", 0.0}}), 100).lastKind(), "rest");
    }

    void refusesContactTimeOnAMovingTable() {
        QCOMPARE(floorModel().check(riding(1, 0.5).with("contact_time", 0.01)).at(0).key, "contact_time");
    }

    void ballSquashesAndStaysAboveTheGround() {
        for (const double contactTime : {0.05, 2.0}) {
            const Parameters p = floorWith({{"contact_time", contactTime}});
            const Sample deep = Run(p, std::sqrt(10 / g) + contactTime / 2).end;
            const auto ball = std::get<Oval>(floorModel().stage(p, 10)->draw({deep}, {}).back());
            QVERIFY(ball.radii.y > 0 && ball.radii.y < 0.6 * ball.radii.x);
            QCOMPARE(ball.centre.y, ball.radii.y);
        }
    }

    void listsEachBounce() {
        for (const double contactTime : {0.0, 0.05}) {
            const Parameters p = floorWith({{"contact_time", contactTime}});
            const auto log = floorModel().abilities.bounceLog(p);
            int rows = 0;
            for (const Event& event : Run(p, 100).events) {
                if (const auto row = log->add(event)) {
                    const double speed = std::sqrt(10 * g) * std::pow(0.7, rows);
                    VERIFY_NEAR(row->at(1), speed, 1e-14);
                    VERIFY_NEAR(row->at(2), speed * speed / (2 * g), 1e-14);
                    VERIFY_NEAR(row->at(3), (rows++ == 0 ? 1 : 2) * speed / g, 1e-14);
                }
            }
            QCOMPARE(rows, 9);
        }
    }

    void ridesAGentleTableForEver() {
        for (const double gamma : {0.5, 1.0}) {
            const Parameters p = riding(gamma, 0.5);
            const Run run(p, 1000.25);
            QVERIFY(run.events.empty());
            VERIFY_NEAR(run.end.state[0], p.number("table_amplitude"), 1e-15);
        }
    }

    void liftsOffWhereTheTableOutrunsGravityInEveryCycle() {
        for (const double gamma : {1 + 1e-9, 1.0001, 1.1}) {
            for (const double e : {0.0, 0.3}) {
                const Run run(riding(gamma, e), 20);
                double cycle = 0;
                for (std::size_t i = 0; i < run.events.size(); ++i) {
                    if (run.kind(i) == "lift") {
                        VERIFY_NEAR(run.events[i].after.t, cycle++ + std::asin(1 / gamma) / (2 * pi), 1e-11);
                        QVERIFY(i == 0 || run.kind(i - 1) == "rest");
                    }
                }
                QCOMPARE(cycle, 20);
            }
        }
    }

    void dragLiftsTheBallFromATableThatGravityWouldKeepUpWith() {
        const Parameters p = riding(0.9, 0).with("drag", 10.0);
        const Run run(p, 1);
        QCOMPARE(run.kind(0), "lift");
        const State& state = run.events[0].after.state;
        QVERIFY(state[1] < 0);
        VERIFY_NEAR(-4 * pi * pi * state[0], -g + 10 * state[1] * state[1], 1e-13);
    }

    void tablePaysForTheDragOnARidingBall() {
        // The integral of k·|v|³ over a cycle is (8/3)·k·A³ω².
        const Parameters p = riding(0.5, 0.5).with("drag", 2.0);
        VERIFY_NEAR(Run(p, 10).end.energy.work,
                    10 * 8.0 / 3 * 2 * std::pow(p.number("table_amplitude"), 3) * 4 * pi * pi, 1e-13);
    }

    void longChatterOnATableEnds() {
        for (const double drag : {0.0, 0.5}) {
            const Parameters p = riding(0.5, 0.9999).with("velocity", 0.79).with("drag", drag);
            const auto simulation = floorModel().start(p);
            QVERIFY(simulation->advanceTo(1e4, 1'000'000, nullptr));
            QVERIFY(simulation->eventCount() > 100'000);
        }
    }

    void advisesAStopHeightWhereHopsMultiplyWithoutEnd() {
        const Parameters p = riding(0.5, 1).with("velocity", 0.9).with("drag", 1.0);
        QVERIFY(!floorModel().start(p)->advanceTo(100, 100'000, nullptr));
        QCOMPARE(Run(floorModel().abilities.advise(p).at(0).remedy.value(), 100).lastKind(), "rest");
        QVERIFY(floorModel().abilities.advise(p.with("drag", 0.0)).empty());
    }

    void landingIsNeverBeforeTheStart() {
        const Run run(floorWith({{"height", 5e-324},
                                 {"velocity", -0.3821289766373616},
                                 {"gravity", 0.19213373725063837},
                                 {"drag", 1e4}}),
                      1);
        QVERIFY(run.events.at(0).after.t >= 0);
    }

    void oneBounceACycleIsAnOrbit() {
        const auto section = floorModel().abilities.section(riding(1.3, 0.5));
        const Point orbit = oneBounceOrbit(1.3);
        const Parameters p = section->startAt(orbit).value();
        const Run run(p, 100.5);
        QCOMPARE(run.events.size(), 100U);
        QVERIFY(section->crosses(run.events.back()));
        const Point last = floorModel().abilities.section(p)->project(run.events.back().after);
        VERIFY_NEAR(last.x, orbit.x, 1e-12);
        VERIFY_NEAR(last.y, orbit.y, 1e-12);
        QVERIFY(section->bounds().y.contains(orbit.y));
    }

    void periodDoublesWhereTheorySays() {
        QVERIFY(flightDifference(1.5268 * 0.999) < 1e-9);
        QVERIFY(flightDifference(1.5268 * 1.001) > 1e-3);
    }
};

QTEST_APPLESS_MAIN(FloorTest)
#include "floor_test.moc"
