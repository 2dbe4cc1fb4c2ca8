#include "core/base/errors.h"
#include "core/engine/throws.h"
#include "core/scenario/scenario_text.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/support/checks.h"
#include "tests/support/runge_kutta.h"

#include <QTest>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

Scenario thrown(Scenario scenario, const Throw& how) {
    scenario.parameters = withThrow(scenario.parameters, how).value();
    return scenario;
}

Sample sampleAt(const Scenario& scenario, double t, std::vector<Event>* events = nullptr) {
    const auto run = scenario.model->start(scenario.parameters);
    runTo(*run, t, events);
    return run->sample(0);
}

/// The system with one ball, which is thrown from just above its start.
Scenario thrownOnce(const Model& model) {
    Scenario scenario = newScenario(model);
    if (!model.info.ensembleKey.empty()) {
        scenario.parameters.set(model.info.ensembleKey.name(), 1.0);
    }
    const Point start = model.position(sampleAt(scenario, 0).state);
    return thrown(scenario, {0.125, {start.x + 0.01, start.y + 0.25, 0}, {0.3, 0.5, 0}});
}

} // namespace

class ThrowsTest : public QObject {
    Q_OBJECT

private slots:
    void aThrownBallFliesOnItsParabola() {
        const Scenario plain = scenarioOf("floor");
        const Scenario scenario = thrown(plain, {1.5, {0, 2, 0}, {0, 3, 0}});
        QVERIFY(sampleAt(scenario, 1.4) == sampleAt(plain, 1.4));
        std::vector<Event> events;
        const Sample later = sampleAt(scenario, 2, &events);
        VERIFY_NEAR(later.state[0], 2 + 3 * 0.5 - 9.81 / 8, 1e-14);
        QCOMPARE(events.size(), 2U);
        QCOMPARE(scenario.model->info.eventKinds[events[1].kind], "throw");
        // The hand gives what the ball now has, less the 49% that the first bounce left.
        VERIFY_NEAR(later.energy.work, 9.81 * 2 + 4.5 - 0.49 * 9.81 * 5, 1e-13);
    }

    void aDriveKeepsItsPhase() {
        const Throw how{1.37, {0.2, 1.9, 0}, {0, -0.4, 0}};
        for (const double cubic : {0.0, 30.0}) {
            const Scenario spring = scenarioOf("spring", {{"drive_force", 3.0}, {"cubic_stiffness", cubic}});
            const Point expected =
                PlainSpring{40, cubic, 0.4, 3, 2 * pi, 9.81}.after({1.9, -0.4}, 1.37, 3, 40000);
            VERIFY_NEAR(sampleAt(thrown(spring, how), 3).state[0], expected.x, 1e-10);
        }
        std::vector<Event> events;
        sampleAt(thrown(scenarioOf("floor", {{"table_amplitude", 0.1}, {"table_phase", 1.0}}), how), 2.2,
                 &events);
        QVERIFY(events.back().after.t > how.t);
        VERIFY_NEAR(events.back().after.state[0], 0.1 * std::sin(3 * pi * events.back().after.t + 1), 1e-13);

        // A square that is dropped flat lands when its lower edge meets the paddle.
        const Scenario paddle = scenarioOf("paddle", {{"sides", 4.0},
                                                      {"size", 0.3},
                                                      {"angle", pi / 4},
                                                      {"spin", 0.0},
                                                      {"y", 20.0},
                                                      {"stiffness", 0.0},
                                                      {"amplitude", 0.5},
                                                      {"angular_frequency", 2.0}});
        events.clear();
        sampleAt(thrown(paddle, how), 2.2, &events);
        const Sample& landing = events.at(1).before;
        const double fall = landing.t - how.t;
        VERIFY_NEAR(landing.state[1], 1.9 - 0.4 * fall - 9.81 / 2 * fall * fall, 1e-12);
        VERIFY_NEAR(landing.state[1], 0.5 * std::sin(2 * landing.t) + 0.3 / std::sqrt(2), 1e-12);
    }

    void inEverySystemSlicingCloningAndFilesChangeNoBit() {
        for (const Model* model : catalogue()) {
            const Scenario scenario = thrownOnce(*model);
            std::vector<Event> whole;
            const Sample expected = sampleAt(scenario, 0.75, &whole);
            const auto how = std::ranges::find(whole, model->info.eventKinds.size() - 1, &Event::kind);
            QVERIFY2(how != whole.end(), model->info.name.c_str());
            QCOMPARE(how->after.state[model->info.velocityColumn], 0.5);
            const auto heat = [](const Sample& at) { return at.energy.work - at.energy.total(); };
            VERIFY_NEAR(heat(how->after), heat(how->before), 1e-12);

            const Scenario reread = parseScenario(scenarioText(scenario), "thrown");
            auto run = model->startBodies(reread.parameters, std::array<std::size_t, 1>{0});
            std::vector<Event> sliced;
            for (int step = 1; step <= 12; ++step) {
                while (!run->advanceTo(step / 16.0, 3, &sliced)) {
                    run = run->clone();
                }
                run = run->clone();
            }
            QVERIFY2(run->sample(0) == expected && sliced == whole, model->info.name.c_str());
            QCOMPARE(run->eventCount(), whole.size());
        }
    }

    void aWeightIsTheSlopeOfTheGravitationalEnergy() {
        for (const Model* model : catalogue()) {
            const Scenario scenario = thrownOnce(*model);
            const Sample low = sampleAt(scenario, 0);
            const Sample high = sampleAt(scenario, 0.125);
            VERIFY_NEAR(high.energy.gravitational - low.energy.gravitational,
                        0.25 * model->abilities.weights(scenario.parameters).at(0), 1e-12);
        }
    }

    void theSceneHoldsTheThrow() {
        const Scenario scenario = thrown(scenarioOf("floor"), {1, {0, 5, 0}, {0, 20, 0}});
        QVERIFY(scenario.model->stage(scenario.parameters, 10)->bounds().y.high > 5 + 400 / (2 * 9.81));
    }

    void aThrowWithNoRoomStopsTheRunAndALaterOneIsDropped() {
        QVERIFY_THROWS_EXCEPTION(RunStopped, sampleAt(thrown(scenarioOf("floor"), {1, {0, -1, 0}}), 2));
        const Scenario twice = thrown(thrown(scenarioOf("floor"), {3, {0, 1, 0}}), {2, {0, 1, 0}});
        QCOMPARE(throwsOf(twice.parameters).size(), 1U);
        QVERIFY(throwsOf(with(thrownOnce(modelNamed("bowl")), {{"balls", 5.0}}).parameters).empty());
    }
};

QTEST_APPLESS_MAIN(ThrowsTest)
#include "throws_test.moc"
