#include "core/systems/paddle/paddle_model.h"
#include "core/systems/paddle/setup.h"
#include "core/systems/paddle/slack_tether.h"
#include "tests/support/checks.h"
#include "tests/support/reference_case.h"

#include <algorithm>
#include <cmath>
#include <numbers>

using namespace bouncelab;
using namespace bouncelab::paddle;
using std::numbers::pi;
using testing::Changes;

namespace {

constexpr double g = 9.81;
constexpr double size = 0.3;

/// A triangle held flat and at rest over a still paddle, but for `changes`.
Parameters drop(Changes changes) {
    return testing::changed(
        testing::parametersOf(paddleModel(), {{"amplitude", 0.0}, {"x", 0.0}, {"vx", 0.0}, {"angle", 0.0}}),
        changes);
}

std::vector<Event> eventsOf(const Parameters& parameters, double duration) {
    std::vector<Event> events;
    runTo(*paddleModel().start(parameters), duration, &events);
    return events;
}

bool is(const Event& event, Kind kind) {
    return event.kind == static_cast<std::size_t>(kind);
}

const Path* pathOf(const Drawing& drawing, Ink ink) {
    for (const auto& shape : drawing) {
        if (const auto* path = std::get_if<Path>(&shape); path != nullptr && path->ink == ink) {
            return path;
        }
    }
    return nullptr;
}

/// The tether's pull per unit mass, measured on the picture against the arrow of the weight.
double drawnTension(const Parameters& parameters, const Sample& sample) {
    double tether = 0;
    double weight = 0;
    for (const auto& shape : paddleModel().stage(parameters, 1)->draw({sample}, {.arrows = true})) {
        if (const auto* arrow = std::get_if<Arrow>(&shape); arrow != nullptr && arrow->ink != Ink::Velocity) {
            (arrow->ink == Ink::Force ? tether : weight) =
                std::hypot(arrow->to.x - arrow->from.x, arrow->to.y - arrow->from.y);
        }
    }
    return g * tether / weight;
}

} // namespace

class PaddleTest : public QObject {
    Q_OBJECT

private slots:
    void referenceCasesPass() {
        const auto names = testing::referenceCases("paddle");
        QVERIFY(names.size() >= 5);
        for (const std::string& name : names) {
            VERIFY_NO_FAULT(testing::referenceFault(name));
        }
    }

    void refusesAStartInsideThePaddle() {
        QCOMPARE(paddleModel().check(drop({{"y", 0.1}})).at(0).message,
                 "is 0.1; it must be at least 0.15, or a vertex starts below the paddle");
        QVERIFY(paddleModel().check(drop({{"y", 0.15}})).empty());
    }

    void flatDropReboundsFlatAndComesToRest() {
        for (int sides = 3; sides <= 12; ++sides) {
            const double angle = sides % 2 == 0 ? pi / sides : 0;
            const auto events =
                eventsOf(drop({{"sides", 1.0 * sides}, {"angle", angle}, {"restitution", 0.7}}), 20);
            const double fall = std::sqrt(2 * (1.5 - size * std::cos(pi / sides)) / g);
            VERIFY_NEAR(events.at(0).after.t, fall, 1e-15);
            VERIFY_NEAR(events.at(0).after.state[Vy], 0.7 * g * fall, 1e-14);
            QVERIFY(
                std::ranges::all_of(events, [](const Event& event) { return event.after.state[Spin] == 0; }));
            // The flights left out, each lower than 1e-12 of the size, would take under 2 µs.
            QVERIFY(is(events.back(), Kind::Rest));
            VERIFY_NEAR(events.back().after.t, fall * 1.7 / 0.3, 2e-6);
        }
    }

    void twoVerticesWithSpinReboundTogether() {
        const auto events =
            eventsOf(drop({{"y", 0.15}, {"vy", -2.0}, {"spin", 1.0}, {"restitution", 0.5}}), 0.01);
        QCOMPARE(events.size(), 1U);
        VERIFY_NEAR(events[0].after.state[Vy], 1, 1e-15);
        VERIFY_NEAR(events[0].after.state[Spin], -0.5, 1e-15);
    }

    void seesAGrazeAtHighSpin() {
        for (const double dip : {1e-2, 1e-6, 1e-12}) {
            const auto spinning = [](double y) {
                return drop({{"gravity", 0.0}, {"spin", 1000.0}, {"y", y}});
            };
            VERIFY_NEAR(eventsOf(spinning(size * (1 - dip)), 1).at(0).after.t,
                        (pi / 3 - std::acos(1 - dip)) / 1000, 1e-12);
            QVERIFY(eventsOf(spinning(size * (1 + dip)), 1).empty());
        }
    }

    void missesNoImpactAtHighSpin() {
        for (const double sides : {3.0, 12.0}) {
            // Scans the closed form of the first flight, in steps of a hundredth of a radian.
            const auto parameters =
                drop({{"sides", sides}, {"spin", 1000.0}, {"amplitude", 0.2}, {"y", 0.5}});
            const Setup setup(parameters);
            double t = 0;
            while (0.5 - g * t * t / 2 - setup.depth(1000 * t) > setup.paddleHeight(t)) {
                t += 1e-5;
            }
            VERIFY_NEAR(eventsOf(parameters, 1).at(0).after.t, t - 0.5e-5, 0.5e-5);
        }
    }

    void ridesThePaddleAndLiftsOff() {
        const auto events = eventsOf(drop({{"amplitude", 0.2},
                                           {"angular_frequency", 8.0},
                                           {"y", 0.15},
                                           {"vy", 1.6},
                                           {"restitution", 0.0}}),
                                     1);
        const double lift = std::asin(g / (0.2 * 64)) / 8;
        QCOMPARE(events.size(), 3U);
        QVERIFY(is(events[0], Kind::Lift) && is(events[1], Kind::Rest) && is(events[2], Kind::Lift));
        VERIFY_NEAR(events[0].after.t, lift, 1e-13);
        VERIFY_NEAR(events[2].after.t, lift + pi / 4, 1e-13);
    }

    void pivotsOnAVertexAndSettlesOnAnEdge() {
        // A square falls over from a tilt of 0.3. Its energy gives the spin at each tilt, and so the time.
        const auto spinAt = [](double tilt) {
            return std::sqrt(2 * g * (std::cos(0.3) - std::cos(tilt)) /
                             (size * (1.0 / 3 + std::pow(std::sin(tilt), 2))));
        };
        double time = 0;
        const double width = std::sqrt(pi / 4 - 0.3) / 1000;
        for (int i = 0; i < 1000; ++i) {
            const double root = (i + 0.5) * width;
            time += 2 * root * width / spinAt(0.3 + root * root);
        }
        const auto events = eventsOf(
            drop({{"sides", 4.0}, {"angle", 0.3}, {"y", size * std::cos(0.3)}, {"restitution", 0.5}}), 10);
        VERIFY_NEAR(events.at(0).before.t, time, 1e-7);
        VERIFY_NEAR(events.at(0).before.state[Spin], spinAt(pi / 4), 1e-13);
        QVERIFY(is(events.back(), Kind::Rest));
        VERIFY_NEAR(events.back().after.state[Angle], pi / 4, 1e-15);
    }

    void switchedTetherHoldsItsLength() {
        // Thrown along the circle, it swings as on a string until v² − g·y reaches k·L²/m.
        const auto events = eventsOf(drop({{"tether", "switched"}, {"y", 2.0}, {"vx", 5.0}}), 1);
        const State& state = events.at(0).after.state;
        QVERIFY(is(events[0], Kind::Taut));
        VERIFY_NEAR(state[Y], (25 + 4 * g - 20) / (3 * g), 1e-12);
        VERIFY_NEAR(std::hypot(state[X], state[Y]), 2, 1e-13);
    }

    void heldTetherIsDrawnWithTheTensionOfAString() {
        // Seen from the paddle, a string of length L pulls with (v² − G·h)/L, with G the apparent gravity.
        for (const double amplitude : {0.0, 0.5}) {
            const Parameters parameters = drop({{"tether", "switched"},
                                                {"amplitude", amplitude},
                                                {"y", 2.0},
                                                {"vx", 5.0},
                                                {"vy", amplitude}});
            const auto simulation = paddleModel().start(parameters);
            for (const double t : {0.0, 0.05, 0.1, 0.15, 0.2}) {
                runTo(*simulation, t);
                const State state = simulation->sample(0).state;
                const double paddle = amplitude * std::sin(t);
                const double speed = std::hypot(state[Vx], state[Vy] - amplitude * std::cos(t));
                VERIFY_NEAR(drawnTension(parameters, simulation->sample(0)),
                            (speed * speed - (g - paddle) * (state[Y] - paddle)) / 2, 1e-12);
            }
            QCOMPARE(simulation->eventCount(), 0U);
        }
    }

    void switchedTetherHoldsAPivotingBody() {
        // The body turns towards upright, and moves inwards just fast enough to keep the tether's length.
        const double tilt = 0.3;
        const double y = size * std::cos(tilt);
        const double vy = -size * std::sin(tilt) * -4;
        const double length = std::hypot(0.05, y);
        const Parameters parameters = drop({{"tether", "switched"},
                                            {"stiffness", 500.0},
                                            {"sides", 4.0},
                                            {"slack_length", length},
                                            {"angle", tilt},
                                            {"x", 0.05},
                                            {"y", y},
                                            {"vx", -y * vy / 0.05},
                                            {"vy", vy},
                                            {"spin", -4.0}});
        const auto simulation = paddleModel().start(parameters);
        const double energy = simulation->sample(0).energy.total();
        runTo(*simulation, 0.005);
        const Sample sample = simulation->sample(0);
        QCOMPARE(simulation->eventCount(), 0U);
        VERIFY_NEAR(std::hypot(sample.state[X], sample.state[Y]), length, 1e-15);
        VERIFY_NEAR(sample.state[Y], size * std::cos(sample.state[Angle]), 1e-15);
        VERIFY_NEAR(sample.energy.total(), energy, 1e-14);

        // Only the tether pulls sideways, so the change of vx tells its tension.
        constexpr double instant = 1e-6;
        runTo(*simulation, 0.005 + instant);
        const Sample middle = simulation->sample(0);
        runTo(*simulation, 0.005 + 2 * instant);
        const double braking = (sample.state[Vx] - simulation->sample(0).state[Vx]) / (2 * instant);
        VERIFY_NEAR(drawnTension(parameters, middle), braking * length / middle.state[X], 1e-5);
    }

    void tetherWithoutSlackIsALinearSpring() {
        const auto simulation =
            paddleModel().start(drop({{"slack_length", 0.0}, {"x", 1.0}, {"angle", 0.2}}));
        std::vector<Event> events;
        runTo(*simulation, 20, &events);
        VERIFY_NEAR(simulation->sample(0).state[X], std::cos(std::sqrt(5.0) * 20), 1e-12);
        QVERIFY(std::ranges::all_of(events, isLanding));
    }

    void energyBalancesOverTenThousandImpacts() {
        for (const char* tether : {"stretch", "switched"}) {
            for (const auto& [amplitude, law] :
                 {std::pair{0.0, "moving"}, {0.3, "moving"}, {0.3, "stationary"}}) {
                const auto simulation = paddleModel().start(drop({{"tether", tether},
                                                                  {"amplitude", amplitude},
                                                                  {"impact", law},
                                                                  {"vx", 3.0},
                                                                  {"angle", 0.2}}));
                const double start = simulation->sample(0).energy.total();
                std::vector<Event> events;
                while (std::ranges::count_if(events, isLanding) < 10000) {
                    runTo(*simulation, simulation->time() + 200, &events);
                }
                double worst = 0;
                for (const Event& event : events) {
                    worst = std::max(
                        worst, std::abs((event.after.energy.total() - event.after.energy.work) / start - 1));
                }
                qInfo("%s tether, amplitude %g, %s law: %.1e", tether, amplitude, law, worst);
                QVERIFY(worst < 1e-9);
                QVERIFY(std::ranges::count(events, static_cast<std::size_t>(Kind::Taut), &Event::kind) > 100);
                QCOMPARE(events.back().after.energy.work == 0, amplitude == 0);
            }
        }
    }

    void slackTetherKeepsItsLengthAboveThePaddle() {
        for (const Point end : {Point{0, 1},
                                {0.3, 1},
                                {-1.2, 0.8001},
                                {1.5, 0.7},
                                {-1.2, 1.5},
                                {1.2, 1.599999},
                                {1.99, 0.02}}) {
            const auto points = slackTether({0, 0}, end, 2);
            double length = 0;
            for (std::size_t i = 1; i < points.size(); ++i) {
                length += std::hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
                QVERIFY(points[i].y >= 0);
            }
            VERIFY_NEAR(length, 2, 1e-3);
            QVERIFY(points.front() == Point{} && points.back() == end);
        }
    }

    void stageFramesTheMotionAndShowsTheTether() {
        const Parameters parameters = paddleModel().defaults();
        const auto stage = paddleModel().stage(parameters, 30);
        const auto simulation = paddleModel().start(parameters);
        for (int frame = 0; frame <= 900; ++frame) {
            runTo(*simulation, frame / 30.0);
            const Sample sample = simulation->sample(0);
            const Drawing drawing = stage->draw({sample}, {{{-9, 7}, {-2, 5}}, true});
            for (const Point& vertex : pathOf(drawing, Ink::Body)->points) {
                QVERIFY(stage->bounds().x.contains(vertex.x) && stage->bounds().y.contains(vertex.y));
            }
            QVERIFY(pathOf(drawing, Ink::Surface)->points.front() ==
                    (Point{-9, std::sin(sample.t * parameters.number("angular_frequency"))}));
            QCOMPARE(pathOf(drawing, Ink::Elastic) != nullptr, sample.energy.elastic > 0);
            QCOMPARE(pathOf(drawing, Ink::Slack) != nullptr, sample.energy.elastic == 0);
        }
    }

    void marksAndLogsTheImpacts() {
        const Parameters flat = drop({{"restitution", 0.5}});
        const Event event = eventsOf(flat, 1).at(0);
        const auto marks = paddleModel().stage(flat, 1)->marks(event);
        QCOMPARE(marks.size(), 2U);
        VERIFY_NEAR(marks[1].x - marks[0].x, size * std::sqrt(3.0), 1e-15);
        VERIFY_NEAR(marks[0].y, 0, 1e-15);

        const auto log = paddleModel().abilities.bounceLog(flat);
        const std::vector<double> row = log->add(event).value();
        const double speed = std::sqrt(2 * g * 1.35);
        QCOMPARE(row.size(), log->columns().size());
        VERIFY_NEAR(row[4], speed, 1e-14);
        VERIFY_NEAR(row[5], speed / 2, 1e-14);
        VERIFY_NEAR(row[7], 1.5 * speed, 1e-14);
    }

    void sectionStartsOrbitsThroughItsPoints() {
        for (const auto& [sides, amplitude] : {std::pair{3.0, 0.0}, {4.0, 0.0}, {5.0, 0.5}}) {
            const Parameters parameters = drop({{"sides", sides}, {"amplitude", amplitude}});
            const auto section = paddleModel().abilities.section(parameters);
            const Parameters start = section->startAt({0.2, -3}).value();
            QVERIFY(paddleModel().check(start).empty());
            const Event first = eventsOf(start, 0.1).at(0);
            QVERIFY(section->crosses(first));
            VERIFY_NEAR(section->project(first.after).x, 0.2, 1e-14);
            VERIFY_NEAR(section->project(first.after).y, -3, 1e-13);
            QVERIFY(amplitude > 0 || std::abs(first.after.energy.total() - 1.5 * g) < 1e-13);
            QVERIFY(!section->startAt({0.2, section->bounds().y.high}) && !section->startAt({1.1, 0}));
        }
    }

    void resumesAfterAPeriod() {
        const Parameters parameters = drop({{"amplitude", 0.2},
                                            {"angular_frequency", 5.0},
                                            {"restitution", 0.4},
                                            {"angle", 0.2},
                                            {"vx", 2.0}});
        const double period = paddleModel().abilities.drivePeriod(parameters);
        VERIFY_NEAR(period, 2 * pi / 5, 1e-15);
        QCOMPARE(paddleModel().abilities.drivePeriod(drop({})), 0);
        const auto whole = paddleModel().start(parameters);
        runTo(*whole, period);
        for (int cycle = 2; cycle < 8; ++cycle) {
            const auto resumed = paddleModel().start(
                paddleModel().abilities.resume(parameters, whole->sample(0).state).value());
            runTo(*whole, cycle * period);
            runTo(*resumed, period);
            for (const Column column : {X, Y, Vx, Vy, Spin}) {
                VERIFY_NEAR(resumed->sample(0).state[column], whole->sample(0).state[column], 1e-9);
            }
        }
    }
};

QTEST_APPLESS_MAIN(PaddleTest)
#include "paddle_test.moc"
