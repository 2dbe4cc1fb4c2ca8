#include "core/base/errors.h"
#include "core/format/scenario_file.h"
#include "core/measure/fit.h"
#include "core/measure/measurement.h"
#include "core/run/job.h"
#include "core/systems/catalogue.h"

#include <QTest>

#include <thread>

using namespace bouncelab;
using namespace std::chrono_literals;

namespace {

constexpr int patience = 60000;

[[noreturn]] void workUntilCancelled(double progress) {
    while (true) {
        checkpoint(progress);
        std::this_thread::sleep_for(1ms);
    }
}

/// A ball that is dropped from 1 m with a restitution of 0.8.
std::shared_ptr<const Measurement> drop() {
    std::string table = "t (s),y (m)\n";
    const Model& floor = modelNamed("floor");
    const auto ball = floor.start(floor.defaults().with("height", 1.0).with("restitution", 0.8));
    for (int row = 0; row < 200; ++row) {
        runTo(*ball, row * 0.01);
        table += fmt::format("{},{:.3f}\n", row * 0.01, ball->sample(0).state[0]);
    }
    return readMeasurement("drop.csv", table, Parameters(readingOptions()));
}

} // namespace

class JobTest : public QObject {
    Q_OBJECT

private slots:
    void worksElsewhereAndDeliversHere() {
        std::thread::id worked;
        std::thread::id delivered;
        Job job;
        job.start([&] {
            worked = std::this_thread::get_id();
            return [&] { delivered = std::this_thread::get_id(); };
        });
        QTRY_VERIFY_WITH_TIMEOUT(delivered == std::this_thread::get_id(), patience);
        QVERIFY(worked != delivered);
    }

    void reportsProgressAndStopsAtACheckpoint() {
        bool failed = false;
        Job job;
        job.start([]() -> Job::Delivery { workUntilCancelled(0.25); },
                  [&](const std::exception&) { failed = true; });
        QTRY_VERIFY_WITH_TIMEOUT(job.progress() == 0.25, patience);
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, job.await());
        QTest::qWait(20);
        QVERIFY(!failed);
    }

    void aNewStartReplacesTheOldAndNeverOverlapsIt() {
        std::vector<int> delivered;
        std::atomic<int> running = 0;
        std::atomic<bool> overlapped = false;
        Job job;
        for (int round = 0; round < 50; ++round) {
            job.start([&, round] {
                overlapped = overlapped || ++running > 1;
                std::this_thread::sleep_for(1ms);
                --running;
                return [&, round] { delivered.push_back(round); };
            });
            std::this_thread::sleep_for(round % 3 * 1ms);
        }
        QTRY_VERIFY_WITH_TIMEOUT(!delivered.empty(), patience);
        QTest::qWait(20);
        QCOMPARE(delivered, std::vector{49});
        QVERIFY(!overlapped);
    }

    void aFailureIsDeliveredAndMayDestroyTheJob() {
        std::string cause;
        auto job = std::make_unique<Job>();
        job->start([]() -> Job::Delivery { throw InputError("no good"); },
                   [&](const std::exception& error) {
                       job.reset();
                       cause = error.what();
                   });
        QVERIFY_THROWS_EXCEPTION(InputError, job->await());
        QTRY_VERIFY_WITH_TIMEOUT(cause == "no good", patience);
    }

    void anAttendedTaskSeesAndCancelsItsStep() {
        Task task([&task] {
            if (task.progress() == 0.5) {
                task.cancel();
            }
        });
        const Task::Scope scope(&task);
        QVERIFY_THROWS_EXCEPTION(Cancelled, aside([] { workUntilCancelled(0.5); }));
    }

    void readingAnEmbeddedTableAndFittingCanBeCancelled() {
        Scenario scenario = newScenario(modelNamed("floor"));
        scenario.attachment = drop();
        const std::string text = scenarioText(scenario);
        Task task([&task] {
            if (task.progress() > 0.25) {
                task.cancel();
            }
        });
        const Task::Scope scope(&task);
        QVERIFY_THROWS_EXCEPTION(Cancelled, parseScenario(text, "measured"));
        QVERIFY(task.progress() < 0.3);
        QVERIFY_THROWS_EXCEPTION(Cancelled, fitReadings(measurementOf(scenario)->readings, scenario.fit));
    }
};

QTEST_GUILESS_MAIN(JobTest)
#include "job_test.moc"
