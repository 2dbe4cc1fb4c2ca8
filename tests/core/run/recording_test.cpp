#include "core/format/scenario_file.h"
#include "core/run/growth_fit.h"
#include "core/run/run.h"
#include "core/systems/catalogue.h"
#include "tests/support/checks.h"

#include <algorithm>
#include <cmath>
#include <random>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

Recording record(const Scenario& scenario, double until, int frames) {
    Run run(scenario);
    Recording recording;
    for (int frame = 1; frame <= frames; ++frame) {
        // A deadline that has passed makes every call as short as it can be.
        while (!run.advanceTo(frame == frames ? until : until * frame / frames,
                              frames > 1 ? Deadline::min() : Deadline::max())) {
        }
        recording.append(run.takeRecording());
    }
    return recording;
}

std::optional<GrowthFit> growthOf(const Scenario& scenario, double until) {
    const Recording recording = record(scenario, until, 1);
    return fitGrowth(
        (scenario.bodyCount() > 1 ? recording.meanDivergence : recording.pairDivergence).points(),
        scenario.model->stage(scenario.parameters, until)->bounds());
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void curvesDoNotDependOnFrames() {
        for (const Model* model : catalogue()) {
            const Recording whole = record(newScenario(*model), 8, 1);
            const Recording sliced = record(newScenario(*model), 8, 137);
            const std::size_t height = model->info.heightColumn;
            QVERIFY(whole.body.channels[height].points().size() > 100);
            QVERIFY(std::ranges::equal(whole.body.channels[height].points(),
                                       sliced.body.channels[height].points()));
            QVERIFY(whole.pairDivergence.points().size() > 50);
            QVERIFY(std::ranges::equal(whole.pairDivergence.points(), sliced.pairDivergence.points(), {},
                                       &Point::x, &Point::x));
            VERIFY_NEAR(whole.pairDivergence.points().front().y, -9, 1e-5);
        }
    }

    void seeksInAnyOrderChangeNoBit() {
        std::mt19937 random(3);
        for (const Model* model : catalogue()) {
            Run run(newScenario(*model), {.keyframes = true});
            for (int seek = 0; seek < 30; ++seek) {
                const auto anyTime = [&] { return std::uniform_real_distribution(0.0, 10.0 * seek)(random); };
                run.advanceTo(anyTime(), Deadline::min()); // a seek that is given up half way
                const double t = anyTime();
                while (!run.advanceTo(t, WallClock::now())) {
                }
                const auto unbroken = model->start(model->defaults());
                runTo(*unbroken, t);
                QVERIFY(run.simulation().sample(0) == unbroken->sample(0));
                QCOMPARE(run.simulation().eventCount(), unbroken->eventCount());
            }
        }
    }

    void readingOnTheWayChangesNoBit() {
        // Bouncing, then a mixture with sliding balls; the last block is partly filled.
        for (const double restitution : {1.0, 0.2}) {
            const Scenario scenario = scenarioOf(
                modelNamed("bowl"), {{"balls", 600.0}, {"spacing", 1e-3}, {"restitution", restitution}});
            for (const Budget budget : {Budget{7}, Budget{1} << 20U}) {
                const auto plain = scenario.model->start(scenario.parameters);
                const auto surveyed = plain->clone();
                auto& readings = dynamic_cast<BulkReadings&>(*surveyed);
                readings.readSpacing(0, [](double t) { return t + 0.125; });
                readings.readPositions();
                double due = 0;
                for (const double t : {0.0, 0.01, 0.5, 0.55, 1.6}) {
                    while (!surveyed->advanceTo(t, budget, nullptr)) {
                    }
                    std::vector<Point> spacings;
                    for (; due <= t; due += 0.125) {
                        runTo(*plain, due);
                        spacings.push_back({due, plain->meanSpacing()});
                    }
                    QVERIFY(readings.takeSpacings() == spacings);
                    runTo(*plain, t);
                    std::vector<Point> positions(600);
                    for (std::size_t ball = 0; ball < 600; ++ball) {
                        positions[ball] = scenario.model->position(plain->sample(ball).state);
                    }
                    QVERIFY(readings.takePositions({}) == positions);
                    QCOMPARE(surveyed->eventCount(), plain->eventCount());
                }
            }
        }
    }

    void keyframesKeepToTheirBudget() {
        const Scenario scenario = scenarioOf(modelNamed("bowl"), {{"balls", 100000.0}});
        Timeline timeline(*scenario.model, scenario.parameters, true);
        while (!timeline.moveTowards(120, nullptr)) {
            QVERIFY(timeline.keyframeFootprint() <= Timeline::keyframeBytes);
        }
        QVERIFY(timeline.keyframeFootprint() > Timeline::keyframeBytes / 3);
    }

    void everyImpactIsAPointAndEveryFlightAnArc() {
        const Recording recording = record(scenarioOf(modelNamed("floor")), 8, 50);
        const auto points = recording.body.channels[0].points();
        const double fall = std::sqrt(2 * 5 / 9.81);
        double impact = fall;
        for (int bounce = 1; bounce < 9; ++bounce) {
            const auto cusp =
                std::ranges::find_if(points, [&](Point p) { return std::abs(p.x - impact) < 1e-13; });
            QVERIFY(cusp != points.end() && cusp->y == 0);
            const auto next = std::find_if(cusp + 1, points.end(), [](Point p) { return p.y == 0; });
            QVERIFY(next - cusp >= 16);
            VERIFY_NEAR(std::ranges::max(std::span(cusp, next), {}, &Point::y).y /
                            (5 * std::pow(0.49, bounce)),
                        1, 0.005);
            impact += 2 * fall * std::pow(0.7, bounce);
        }
        VERIFY_NEAR(recording.body.channels[LostChannel].points().back().y, 5 * 9.81, 1e-12);
    }

    void memoryIsBoundedAndExtremesSurvive() {
        Curve curve;
        for (int i = 0; i < 2000000; ++i) {
            curve.add({i * 0.01, i == 1234 ? 7.0 : std::abs(std::sin(i * 0.1))});
            QVERIFY(curve.points().size() <= Curve::capacity);
        }
        QVERIFY(std::ranges::is_sorted(curve.points(), {}, &Point::x));
        QVERIFY(curve.points().front() == (Point{0, 0}));
        QVERIFY(std::ranges::max(curve.points(), {}, &Point::y) == (Point{1234 * 0.01, 7}));

        const Recording recording =
            record(scenarioOf(modelNamed("floor"), {{"restitution", 1.0}}), 50000, 20);
        QCOMPARE(recording.body.recent.size(), BodyRecord::recentCapacity);
        QCOMPARE(recording.body.bounces.size(), BodyRecord::bounceCapacity);
        QCOMPARE(recording.body.bounces.front().number, 1U);
        QCOMPARE(recording.body.bounces.back().number, 24761U); // (50000 / 1.00964 + 1) / 2
    }

    void fitsTheClassicGrowthHoweverLongTheRun() {
        const Scenario classic = scenarioOf(
            modelNamed("bowl"),
            {{"radius", 320.5}, {"ceiling", 700.0}, {"gravity", 100.0}, {"x", 0.0}, {"height", 530.0}});
        for (const double until : {63.0, 20000.0}) {
            const auto fit = growthOf(classic, until);
            QVERIFY(fit && fit->law == GrowthFit::Law::Exponential);
            VERIFY_NEAR(fit->factorPerSecond(), 1.448, 0.01);
        }
    }

    void claimsNoChaosWhereThereIsNone() {
        QVERIFY(!growthOf(scenarioOf(modelNamed("bowl"), {{"x", 0.0}, {"height", 0.3}}), 200));
        QVERIFY(!growthOf(scenarioOf(modelNamed("spring")), 200));
        const auto fit = growthOf(scenarioOf(modelNamed("bowl"), {{"shape", "parabola"}}), 300);
        QVERIFY(fit && fit->law == GrowthFit::Law::Power);
        VERIFY_NEAR(fit->slope, 1, 0.2);
    }
};

QTEST_APPLESS_MAIN(RecordingTest)
#include "recording_test.moc"
