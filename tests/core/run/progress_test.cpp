#include "core/format/scenario_file.h"
#include "core/run/pace_watch.h"
#include "core/run/run.h"
#include "core/systems/catalogue.h"
#include "tests/support/checks.h"

#include <cmath>
#include <functional>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// What is foretold after `seconds` of a job whose share done is a known function of the time spent.
std::optional<double> forecast(const std::function<double(double)>& done, double seconds) {
    PaceWatch watch;
    for (int reading = 1; reading <= seconds * 5; ++reading) {
        watch.note(reading / 5.0, done(reading / 5.0));
    }
    return watch.secondsLeft();
}

} // namespace

/// How far a run says that it has come, and when its end is foretold.
class ProgressTest : public QObject {
    Q_OBJECT

private slots:
    void anEvenPaceGivesTheTimeLeft() {
        for (const double spent : {4.0, 60.0, 3000.0}) {
            VERIFY_NEAR(forecast([&](double t) { return t / (5 * spent); }, spent).value(), 4 * spent, 1e-6);
        }
        // A second of setting up is not part of the pace.
        VERIFY_NEAR(forecast([](double t) { return std::max(t - 1, 0.0) / 50; }, 11).value(), 40, 1e-9);
    }

    void anUnevenPaceGivesNone() {
        QVERIFY(!forecast([](double t) { return t * t / 400; }, 10));
        QVERIFY(!forecast([](double t) { return std::sqrt(t) / 10; }, 10));
        QVERIFY(!forecast([](double t) { return std::min(t / 20, 0.3); }, 10));
        QVERIFY(!forecast([](double t) { return t < 9.5 ? 0 : 0.02; }, 10));
        QVERIFY(!forecast([](double t) { return t / 1e4; }, 10));
        QVERIFY(!forecast([](double t) { return t / 10; }, 1));
    }

    void curvesAndEventsKeepUpWithTheTimeThatIsClaimed() {
        for (const Model* model : catalogue()) {
            const Scenario scenario = newScenario(*model);
            const double scale = model->timeScale(scenario.parameters);
            const double end = 40 * scale;
            const auto witness = model->start(scenario.parameters);
            Run run(scenario);
            Recording recording;
            double claimed = 0;
            while (!run.advanceTo(end, Deadline::min())) {
                recording.append(run.takeRecording());
                QVERIFY(run.progress() >= claimed);
                claimed = run.progress();
                const double drawn = recording.body.recent.empty() ? 0 : recording.body.recent.back().t;
                VERIFY_NEAR(claimed, drawn, scale);
                // A pair that has come to rest at one place ends its curve with a gap.
                if (const auto pair = recording.pairDivergence.points();
                    !pair.empty() && !std::isnan(pair.back().y)) {
                    VERIFY_NEAR(claimed, pair.back().x, scale);
                }
                runTo(*witness, std::max(claimed - scale, 0.0));
                QVERIFY(run.simulation().eventCount() >= witness->eventCount());
            }
            QVERIFY(claimed > end - scale);
            QCOMPARE(run.progress(), end);
        }
    }

    void anEnsembleHasComeAsFarAsItsShareOfTheEvents() {
        // Balls that are all alike and bounce at a steady rate: events are a second measure of the work.
        const Model& bowl = modelNamed("bowl");
        for (const auto& [precision, balls] : {std::pair{"32", 8.0}, {"32", 20.0}, {"double", 20000.0}}) {
            const Parameters parameters = parametersOf(
                bowl, {{"precision", std::string(precision)}, {"balls", balls}, {"x", 0.0}, {"height", 0.2}});
            constexpr double end = 20;
            const double allEvents = balls * std::round(end / (2 * std::sqrt(2 * 0.2 / 9.81)));
            const auto simulation = bowl.start(parameters);
            int readings = 0;
            for (; !simulation->advanceTo(end, 10000, nullptr); ++readings) {
                VERIFY_NEAR(simulation->time() / end,
                            static_cast<double>(simulation->eventCount()) / allEvents, 0.03);
            }
            QVERIFY(readings > 10);
        }
    }
};

QTEST_APPLESS_MAIN(ProgressTest)
#include "progress_test.moc"
