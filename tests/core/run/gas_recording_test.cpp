#include "core/run/gas_readings.h"
#include "core/run/impact_search.h"
#include "core/systems/arena/event_kind.h"
#include "tests/support/gas_scenarios.h"

#include <set>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr double pi = std::numbers::pi;

std::vector<Event> eventsOf(const Scenario& scenario, double t) {
    std::vector<Event> events;
    runTo(*scenario.model->start(scenario.parameters), t, &events);
    return events;
}

Recording recorded(const Scenario& scenario, double t, int slices = 1) {
    Run run(scenario);
    Recording recording;
    recordTo(run, t, recording, slices);
    return recording;
}

bool sameCurves(const Recording& a, const Recording& b) {
    const auto same = [](const Curve& one, const Curve& other) {
        return std::ranges::equal(one.points(), other.points());
    };
    return std::ranges::equal(a.gas, b.gas, same) && std::ranges::equal(a.impulse, b.impulse, same) &&
           std::ranges::equal(a.body.channels, b.body.channels, same) &&
           same(a.pairDivergence, b.pairDivergence) &&
           std::ranges::equal(a.body.bounces, b.body.bounces,
                              [](const BounceRow& one, const BounceRow& other) {
                                  return one.number == other.number && one.cells[0] == other.cells[0];
                              });
}

/// A ball of 3 kg at 2 m/s hits one of 1 kg head on at t = 0.4 s, which then meets a wall.
Scenario threeOnOne() {
    return changed(scenarioOf(arenaModel()),
                   {{"pieces", piecesIn({segment({2.1, -1}, {2.1, 1})})},
                    {"gravity", 0.0},
                    {"collisions", true},
                    {"restitution", 0.5},
                    {"start", "listed"},
                    {"bodies", ballsIn({{0, 0, 2, 0, 0.1, 3}, {1, 0, 0, 0, 0.1, 1}, {0, 5, 0, 0, 0.1, 1}})},
                    {"followed_ball", 2.0}});
}

double impactFrom(const Scenario& scenario, double from, int count, const Timeline* known) {
    ImpactSearch search(scenario, from, count, known);
    while (!search.work(WallClock::now())) {
    }
    return search.result();
}

} // namespace

class GasRecordingTest : public QObject {
    Q_OBJECT

private slots:
    void readingsAreSumsOverTheBalls() {
        const Scenario scenario =
            changed(boxedGas(60, 0.1), {{"gravity", 2.0}, {"friction", 0.3}, {"restitution", 0.95}});
        const Recording recording = recorded(scenario, 2);
        const auto world = scenario.model->start(scenario.parameters);
        const auto start = world->clone();
        const double radius = scenario.parameters.number("ball_radius");
        const std::span<const Point> times = recording.gas[GasTotal].points();
        QVERIFY(times.size() > 100 && times.back().x > 1.98);
        for (std::size_t i = 0; i < times.size(); i += 17) {
            runTo(*world, times[i].x);
            double moving = 0;
            double turning = 0;
            double lifted = 0;
            double wandered = 0;
            double atHome = 0;
            Point momentum;
            for (std::size_t ball = 0; ball < 60; ++ball) {
                const auto [x, y, vx, vy, spin, unused] = world->sample(ball).state;
                const State began = start->sample(ball).state;
                moving += (vx * vx + vy * vy) / 2;
                turning += 0.2 * radius * radius * spin * spin;
                lifted += 2 * y;
                wandered += std::pow(x - began[0], 2) + std::pow(y - began[1], 2);
                atHome += (x < 0.5) == (began[0] < 0.5) ? 1 : 0;
                momentum = momentum + Point{vx, vy};
            }
            for (const auto& [channel, expected] :
                 {std::pair{GasKinetic, moving + turning},
                  {GasRotation, turning},
                  {GasGravitational, lifted},
                  {GasTotal, moving + turning + lifted},
                  {GasTemperature, (moving - dot(momentum, momentum) / 120) / 60},
                  {GasDisplacement, wandered / 60},
                  {GasPercentAtHome, atHome / 0.6}}) {
                VERIFY_NEAR(recording.gas[channel].points()[i].y, expected, 1e-10);
            }
        }
        QVERIFY(recording.gas[GasRotation].points().back().y > 0.1);
        for (const Sample& sample : recording.body.recent) {
            VERIFY_NEAR(channelsOf(sample, 0)[RotationChannel], 0.2 * std::pow(radius * sample.state[4], 2),
                        1e-12);
        }
        QCOMPARE(recording.body.channels[RotationChannel].points().back().y,
                 recording.body.recent.back().energy.rotational);
    }

    void impulsesAreSumsOverTheEvents() {
        const Scenario scenario = changed(boxedGas(80, 0.1), {{"force_piece", "Side"}});
        const Recording recording = recorded(scenario, 2);
        const Point last = recording.impulse[0].points().back();
        double onSides = 0;
        double onAll = 0;
        std::set<std::uint32_t> touched; // each is 1 m long
        for (const Event& event : eventsOf(scenario, last.x)) {
            if (event.piece) {
                const Point kick{event.before.state[2] - event.after.state[2],
                                 event.before.state[3] - event.after.state[3]};
                onSides += *event.piece % 2 == 1 ? kick.x : 0;
                touched.insert(*event.piece);
                onAll += norm(kick) / static_cast<double>(touched.size());
            }
        }
        QVERIFY(onAll > 25);
        VERIFY_NEAR(last.y, onSides, 1e-9);
        VERIFY_NEAR(recording.gas[GasPressureSum].points().back().y, onAll, 1e-9);
    }

    void windowsTakeTheMeansOfAnIntegral() {
        std::vector<Point> squares; // of a quantity 2t, whose mean is that at the middle
        for (double t = 0; t < 10.05; t += 0.07) {
            squares.push_back({t, t * t});
        }
        const std::vector<Point> means = windowMeans(squares, 1);
        QCOMPARE(means.size(), 10U);
        for (std::size_t i = 0; i < means.size(); ++i) {
            VERIFY_NEAR(means[i].x, static_cast<double>(i) + 0.5, 0.07);
            VERIFY_NEAR(means[i].y, 2 * means[i].x, 1e-12);
        }
        QCOMPARE(windowMeans(squares, 1e-3).size(), squares.size() - 1);
        QVERIFY(windowMeans(squares, 11).empty() && windowMeans({}, 1).empty());
    }

    void maxwellsCurveIsANormalLawSummedOverDirections() {
        std::vector<BallDetail> balls(30, {.mass = 1, .isInside = true});
        balls.resize(40, {.mass = 9, .isInside = true});
        balls.resize(50, {.speed = 1, .mass = 100});
        for (const double drift : {0.0, 0.8, 7.0}) {
            const SpeedCounts speeds(balls, {.momentum = {0, 120 * drift}, .temperature = 2});
            QCOMPARE(speeds.histogram(0.5, 3), (std::vector<std::size_t>{40, 0, 0, 0}));
            for (const double speed : {0.3, 1.0, 2.5, 6.5, 7.2}) {
                double expected = 0;
                for (int step = 0; step < 2000; ++step) {
                    const double square = std::pow(speed * std::cos(pi * step / 1000) - drift, 2) +
                                          std::pow(speed * std::sin(pi * step / 1000), 2);
                    expected += speed * (pi / 1000) *
                                (30 * std::exp(-square / 4) + 10 * 9 * std::exp(-9 * square / 4)) / (4 * pi);
                }
                VERIFY_NEAR(speeds.maxwellAt(speed), expected, 1e-10 * expected);
            }
        }
    }

    void curvesDependOnNeitherSlicesNorRewinding() {
        const Scenario scenario = boxedGas(100, 0.2);
        const Recording whole = recorded(scenario, 3);
        QVERIFY(whole.body.bounces.size() > 20 && whole.pairDivergence.points().size() > 100);
        QVERIFY(sameCurves(recorded(scenario, 3, 777), whole));

        Run run(scenario, {.keyframes = true, .presence = true});
        Recording recording;
        for (const double t : {2.0, 0.5, 1.7, 0.0, 3.0}) {
            recordTo(run, t, recording, 3);
        }
        QVERIFY(sameCurves(recording, whole));
    }

    void anotherChoiceGetsItsWholePast() {
        const Scenario first = changed(boxedGas(100, 0.2), {{"chart_divergence", false}});
        const Scenario second =
            changed(first, {{"followed_ball", 7.0}, {"force_piece", "2"}, {"chart_divergence", true}});
        Run run(first, {.keyframes = true, .thrifty = true});
        Recording recording;
        recordTo(run, 2, recording);
        QVERIFY(recording.pairDivergence.points().empty());
        QVERIFY(run.restyle(second));
        recordTo(run, 3, recording);
        QVERIFY(sameCurves(recording, recorded(second, 3)));

        std::vector<Event> own = eventsOf(second, 3);
        std::erase_if(own, [](const Event& event) { return event.body != 7; });
        QCOMPARE(recording.body.bounces.size(), own.size());
        for (std::size_t i = 0; i < own.size(); ++i) {
            const std::vector<double>& cells = recording.body.bounces[i].cells;
            QCOMPARE(cells[0], own[i].after.t);
            QVERIFY(own[i].other ? cells[1] == *own[i].other && std::isnan(cells[2])
                                 : cells[2] == *own[i].piece && std::isnan(cells[1]));
        }
        QVERIFY(!run.restyle(changed(second, {{"chart_divergence", false}}))); // closing replays nothing
    }

    void thePastIsNotRunAgainUntilItIsShown() {
        const Scenario first =
            changed(boxedGas(100, 0.2), {{"chart_divergence", false}, {"chart_height", false}});
        const Scenario second = changed(first, {{"followed_ball", 7.0}});
        Run run(first, {.thrifty = true});
        Recording recording;
        recordTo(run, 2, recording);
        run.restyle(second);
        QCOMPARE(run.simulation().time(), 2.0);
        recordTo(run, 2.5, recording);
        QCOMPARE(recording.body.recent.front().t, 2.0);
        run.restyle(changed(second, {{"bounce_table", true}, {"chart_divergence", true}}));
        recordTo(run, 3, recording);
        QVERIFY(sameCurves(recording, recorded(second, 3)));
    }

    void aListOfEventsIsWholeBesideTheCurves() {
        const Scenario scenario = boxedGas(100, 0.2);
        Run run(scenario);
        std::vector<Event> events;
        while (!run.advanceTo(1, Deadline::max(), &events)) {
        }
        QVERIFY(events == eventsOf(scenario, 1));
        QVERIFY(sameCurves(run.takeRecording(), recorded(scenario, 1)));

        Run bare(scenario, {.body = false, .divergence = false});
        Recording nothing;
        recordTo(bare, 1, nothing);
        QVERIFY(sameCurves(nothing, {}));
    }

    void divergenceIsThatOfTwoWorlds() {
        const Scenario scenario = changed(openGas(50, 0.2), {{"twin_distance", 1e-7}});
        const Recording recording = recorded(scenario, 3);
        QVERIFY(recording.meanDivergence.points().empty());
        const std::span<const Point> curve = recording.pairDivergence.points();
        VERIFY_NEAR(curve.front().y, std::log10(1e-7 / std::sqrt(50)), 1e-6);
        const auto world = scenario.model->start(scenario.parameters);
        const auto twin = scenario.model->abilities.startTwin(scenario.parameters, 1e-7);
        runTo(*world, curve.back().x);
        runTo(*twin, curve.back().x);
        double sum = 0;
        for (std::size_t ball = 0; ball < 50; ++ball) {
            for (const std::size_t axis : {0U, 1U}) {
                sum += std::pow(
                    std::remainder(twin->sample(ball).state[axis] - world->sample(ball).state[axis], 1), 2);
            }
        }
        QVERIFY(sum > 1);
        VERIFY_NEAR(curve.back().y, std::log10(sum / 50) / 2, 1e-12);
    }

    void aFewBallsHaveARowForEachImpact() {
        const Recording recording = recorded(threeOnOne(), 0.9);
        QCOMPARE(recording.body.bounces.size(), 2U);
        // They leave at 1.25 and 2.25 m/s, and the light one has 1 m to go.
        const std::vector<std::vector<double>> expected{
            {0.4, 0, 1, NAN, 6, 6, 0, 0, 6, 4.875},
            {0.4 + 1 / 2.25, 1, NAN, 0, 2.25, -1.125, 0, 0, 2.53125, 2.53125 / 4}};
        for (std::size_t row = 0; row < 2; ++row) {
            QVERIFY(
                std::ranges::equal(recording.body.bounces[row].cells, expected[row], [](double a, double b) {
                    return std::isnan(b) ? std::isnan(a) : std::abs(a - b) < 1e-12;
                }));
        }
        VERIFY_NEAR(impactFrom(threeOnOne(), 0, 2, nullptr), expected[1][0], 1e-12);
        VERIFY_NEAR(impactFrom(threeOnOne(), 0.8, -1, nullptr), 0.4, 1e-12);
    }

    void steppingFindsTheFollowedBallsImpacts() {
        const Scenario scenario = changed(boxedGas(40, 0.02), {{"followed_ball", 3.0}});
        std::vector<double> times;
        for (const Event& event : eventsOf(scenario, 30)) {
            if (event.body == 3) {
                times.push_back(event.after.t);
            }
        }
        QVERIFY(times.size() > 60);
        Run run(changed(scenario, {{"followed_ball", 9.0}}), {.divergence = false, .keyframes = true});
        Recording recording;
        recordTo(run, times[50], recording);
        for (const int count : {1, 5, -1, -4, -45}) {
            QCOMPARE(impactFrom(scenario, times[50], count, &run.timeline()),
                     times[static_cast<std::size_t>(50 + count)]);
        }
        QCOMPARE(impactFrom(scenario, times[50], -51, &run.timeline()), 0.0);
    }

    void aPinnedGasHasItsOwnReadings() {
        Scenario scenario = boxedGas(40, 0.1);
        const Scenario hot = changed(scenario, {{"random_speed", 2.0}});
        scenario.pinned = {hot.parameters};
        QVERIFY(sameCurves(recorded(scenario, 1).pinned.at(0), recorded(hot, 1)));
    }
};

QTEST_GUILESS_MAIN(GasRecordingTest)
#include "gas_recording_test.moc"
