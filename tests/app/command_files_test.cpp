#include "tests/app/command.h"
#include "tests/support/faults.h"

#include <QTest>

#include <memory>

using namespace bouncelab::testing;

namespace {

constexpr auto drop = R"({"format": "bouncelab", "version": 1, "system": "bowl", "duration": 0.5,
                         "parameters": {"balls": 3, "spacing": 1e-9, "x": 0.3, "height": 0.95}})";

void verifyFailure(const Outcome& outcome, int status, const QString& cause) {
    QVERIFY2(outcome.errors.contains(cause), qPrintable(outcome.errors));
    QCOMPARE(outcome.status, status);
}

} // namespace

/// The commands, when their files or streams give trouble.
class CommandFilesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<CommandFolder> folder_;

    void verifyOnlyOld(const QString& name) const {
        QCOMPARE(folder_->read("out/" + name), "old");
        QCOMPARE(entriesOf(folder_->path("out")), QStringList{name});
    }

private slots:
    void init() {
        folder_ = std::make_unique<CommandFolder>();
        folder_->write("a.bounce", drop);
        folder_->write("a.csv", "t (s)\n0\n0.8\n1.44\n1.952\n");
        QVERIFY(QDir(folder_->path({})).mkdir("out"));
    }

    void aFailedWriteSparesTheOldFile_data() {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"run a.bounce --events out/f.csv", "run a.bounce --every 0.1 --samples out/f.csv",
              "run a.bounce --chart height=out/f.png", "run a.bounce --chart height=out/f.svg",
              "run a.bounce --chart height=out/f.pdf", "analyze lyapunov a.bounce --csv out/f.csv",
              "analyze lyapunov a.bounce --image out/f.png", "fit a.csv --residuals out/f.csv",
              "fit a.csv --scenario out/f.bounce", "fit a.csv --chart fit=out/f.pdf"}) {
            QTest::newRow(command) << command;
        }
    }

    void aFailedWriteSparesTheOldFile() {
        QFETCH(QString, command);
        const QString name = command.section(u'/', -1);
        folder_->write("out/" + name, "old");
        const auto runWith = [&](const auto& /*trouble*/) { return folder_->run(command.split(u' ')); };
        const Outcome full = runWith(FullDisk(40));
        verifyFailure(full, 1, name + ": cannot be written: File too large");
        verifyOnlyOld(name);
        const Outcome locked = runWith(ReadOnlyFolder(folder_->path("out")));
        verifyFailure(locked, 1, name + ": cannot be written: Permission denied");
        verifyOnlyOld(name);
        QCOMPARE(folder_->run(command.split(u' ')).status, 0);
        QVERIFY(folder_->read("out/" + name).size() > 40);
    }

    void aSignalEndsAnExportAndLeavesNothing_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("signal");
        for (const int signal : {SIGINT, SIGTERM}) {
            QTest::addRow("run, %d", signal)
                << "run a.bounce --every 1e4 --samples out/f.csv --chart height=out/new.png" << signal;
            QTest::addRow("analyze, %d", signal)
                << "analyze lyapunov a.bounce --csv out/f.csv --image out/new.pdf" << signal;
        }
    }

    void aSignalEndsAnExportAndLeavesNothing() {
        QFETCH(QString, command);
        QFETCH(int, signal);
        folder_->write("out/f.csv", "old");
        QProcess process;
        process.setChildProcessModifier([] { std::signal(SIGINT, SIG_DFL); }); // a background job ignores it
        folder_->start(process, command.split(u' ') << "--until" << "1e11");
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(60000) && process.state() == QProcess::Running);
        kill(static_cast<pid_t>(process.processId()), signal);
        QVERIFY(process.waitForFinished(60000));
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QCOMPARE(process.exitCode(), signal);
        verifyOnlyOld("f.csv");
    }

    void aSummaryThatIsLostIsAFailure() {
        for (const QString command : {"run a.bounce", "analyze lyapunov a.bounce", "fit a.csv", "--help"}) {
            verifyFailure(folder_->shell("\"$0\" " + command + " >&-"), 1,
                          "standard output cannot be written");
            // Given a folder for it, the thread sanitizer would write a file before main() begins.
            verifyFailure(folder_->shell("ulimit -f 0; TMPDIR=none \"$0\" " + command + " >summary"), 1,
                          "standard output cannot be written: File too large");
        }
    }

    void aReaderThatLeavesIsAFailure() {
        const Outcome outcome = folder_->shell(
            R"({ "$0" run a.bounce --until 1e5 --events /dev/stdout; echo "status $?" >&2; } | true)");
        QVERIFY2(outcome.errors.contains("Broken pipe") && outcome.errors.contains("status 1\n"),
                 qPrintable(outcome.errors));
    }

    void aFileBehindStandardOutputIsAddedTo() {
        folder_->write("log", "old\n");
        QCOMPARE(folder_->shell(R"("$0" run a.bounce --events e.csv >summary)").status, 0);
        QCOMPARE(folder_->shell(R"("$0" run a.bounce --events /dev/stdout >>log)").status, 0);
        QCOMPARE(folder_->shell(R"("$0" run a.bounce --events /dev/fd/1 >new)").status, 0);
        QCOMPARE(folder_->read("new"), folder_->read("e.csv") + folder_->read("summary"));
        QCOMPARE(folder_->read("log"), "old\n" + folder_->read("new"));
    }

    void progressNeverLandsInAnOutput() {
#ifdef __linux__
        // With standard error closed, the first file to be opened would take its number.
        const Outcome outcome =
            folder_->shell(R"("$0" run a.bounce --until 1e11 --every 1e11 --samples out/s.csv 2>&- &
            while [ -e /proc/$!/fd/0 ] && ! ls -l /proc/$!/fd | grep -q /out/; do sleep 0.1; done
            readlink /proc/$!/fd/2; kill $!; wait)");
        QCOMPARE(outcome.output, "/dev/null\n");
#else
        QSKIP("it looks into /proc");
#endif
    }

    void whatIsNoFileIsRefused() {
        verifyFailure(folder_->run({"run", "out"}), 2, "out: cannot be read: it is a folder");
        verifyFailure(folder_->run({"fit", "out"}), 2, "out: it holds no table, workbook, film or sound");
        verifyFailure(folder_->run({"run", "/dev/zero"}), 2, "limit of 16 MiB");
        verifyFailure(folder_->shell(R"(yes 1,2 | "$0" fit -)"), 2, "limit of 8 MiB");
        verifyFailure(folder_->run({"run", "a.bounce", "--events", "out"}), 1, "it is a folder");
        verifyFailure(folder_->shell(R"sh("$0" run a.bounce --events "$(printf 'caf\351.csv')")sh"), 2,
                      "not valid UTF-8");
    }

    void spacesAndAccentsWorkInEveryLocale() {
        const Outcome plain = folder_->run({"run", "a.bounce", "--events", "plain.csv"});
        folder_->write("out/größe 球.bounce", drop);
        folder_->write("out/mesuré 1.csv", folder_->read("a.csv"));
        for (const QString locale : {"C", "C.UTF-8", "de_DE.ISO-8859-1"}) {
            const Outcome outcome = folder_->shell("export LC_ALL=" + locale + R"(; cd out; rm -f ç* ñ*
                "$0" fit "mesuré 1.csv" --scenario "ç 1.bounce" >/dev/null &&
                "$0" run "größe 球.bounce" --chart "height=ç 2.png" >/dev/null &&
                "$0" run "ç 2.png" --events "ñ 3.csv")");
            QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
            QCOMPARE(outcome.output, plain.output);
            QCOMPARE(folder_->read("out/ñ 3.csv"), folder_->read("plain.csv"));
            QVERIFY(folder_->read("out/ç 1.bounce").contains("mesuré 1.csv"));
        }
    }

    void tenMillionBallsRunAndFarMoreAreRefused() {
        // Each meets the bowl at about 0.43 s, and not again before 0.5 s.
        const Outcome outcome = folder_->run({"run", "a.bounce", "--set", "balls=10000000"});
        QCOMPARE(outcome.summary()["events"].toInt(), 10'000'000);
        verifyFailure(folder_->run({"run", "a.bounce", "--set", "balls=20000001"}), 2, "from 1 to 20000000");
        verifyFailure(folder_->run({"run", "a.bounce", "--set", "balls=10001", "--set", "precision=100"}), 2,
                      "at most 10000");
    }
};

QTEST_GUILESS_MAIN(CommandFilesTest)
#include "command_files_test.moc"
