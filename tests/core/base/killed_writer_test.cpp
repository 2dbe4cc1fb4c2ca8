#include "core/base/files.h"
#include "core/base/interrupts.h"
#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/support/faults.h"

#include <QTemporaryDir>
#include <QTest>

#include <functional>
#include <random>

#include <sys/wait.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

pid_t startChild(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child < 0) {
        throw std::runtime_error("no child can be started");
    }
    if (child == 0) {
        std::signal(SIGINT, SIG_DFL); // and not Qt Test's handler
        try {
            work();
        } catch (const std::exception&) {
            _exit(1);
        }
        _exit(0);
    }
    return child;
}

/// The signal that ended it, or 0.
int endOf(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

} // namespace

class KilledWriterTest : public QObject {
    Q_OBJECT

private slots:
    void aKillDuringASaveLeavesOneWholeScenario() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.bounce").toStdString();
        Scenario first = newScenario(modelNamed("bowl"));
        Scenario second = newScenario(modelNamed("spring"));
        first.about.set("notes", std::string(200'000, 'a'));
        saveScenario(first, path);
        std::mt19937 random(3);
        for (int round = 0; round < 50; ++round) {
            const pid_t child = startChild([&] {
                for (;;) {
                    saveScenario(second, path);
                    saveScenario(first, path);
                }
            });
            usleep(static_cast<useconds_t>(random() % 20'000));
            kill(child, SIGKILL);
            QCOMPARE(endOf(child), SIGKILL);
            const Scenario found = loadScenario(path);
            QVERIFY(found == first || found == second);
        }
    }

    void anInterruptWaitsUntilTemporaryFilesAreGone() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.csv").toStdString();
        writeFile(path, "old");
        const pid_t child = startChild([&] {
            catchInterrupts();
            AtomicFile file(path);
            // On Linux the file's own temporary has no name, so this stands for one that has.
            const QTemporaryDir scratch(folder.filePath("scratch"));
            file.write("new");
            std::raise(SIGINT);
            file.commit();
        });
        QCOMPARE(endOf(child), SIGINT);
        QCOMPARE(readFile(path, 100), "old");
        QCOMPARE(entriesOf(folder.path()), QStringList{"a.csv"});
    }

    void withNothingToTidyAnInterruptDoesNotWait() {
        const pid_t child = startChild([] {
            catchInterrupts();
            std::raise(SIGINT);
            throwIfInterrupted(); // the thread sanitizer holds a signal back until the next such call
        });
        QCOMPARE(endOf(child), SIGINT);
    }
};

QTEST_APPLESS_MAIN(KilledWriterTest)
#include "killed_writer_test.moc"
