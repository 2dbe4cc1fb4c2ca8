#include "tests/app/command.h"
#include "tests/support/checks.h"

#include <QRegularExpression>

using namespace bouncelab::testing;

class RunCommandTest : public QObject {
    Q_OBJECT

    CommandFolder folder_;

private slots:
    void initTestCase() {
        folder_.write("bowl.bounce",
                      R"({"format": "bouncelab", "version": 1, "system": "bowl", "duration": 0.5,
            "parameters": {"balls": 1, "x": 0.6, "height": 1, "gravity": 10, "ceiling": 2}})");
    }

    void writesSummaryEventsAndSamples() {
        const Outcome outcome =
            folder_.run({"run", "bowl.bounce", "--events", "e.csv", "--samples", "s.csv", "--every", "0.1"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.summary()["system"], "bowl");
        QCOMPARE(outcome.summary()["duration"], 0.5);
        QCOMPARE(outcome.summary()["events"], 1);

        const auto events = folder_.cells("e.csv");
        QCOMPARE(events.value(0).join(','), "t,ball,kind,x,y,vx,vy");
        QCOMPARE(events.size(), 2);
        QCOMPARE(events[1][2], "bowl");
        VERIFY_NEAR(events[1][0].toDouble(), 0.4, 1e-15);
        VERIFY_NEAR(events[1][5].toDouble(), -3.84, 1e-14);

        const auto samples = folder_.cells("s.csv");
        QCOMPARE(samples.value(0).join(','), "t,ball,x,y,vx,vy,energy");
        QCOMPARE(samples.size(), 7);
        VERIFY_NEAR(samples[3][3].toDouble(), 0.8, 1e-15);
        VERIFY_NEAR(samples[6][6].toDouble(), 10, 1e-13);
    }

    void aLargeWholeNumberHasNoExponent() {
        folder_.write("floor.bounce", R"({"format": "bouncelab", "version": 1, "system": "floor"})");
        QVERIFY(
            folder_.run({"run", "floor.bounce", "--until", "1e6"}).output.contains("\"duration\": 1000000,"));
    }

    void theLastSampleSurvivesRounding() {
        QCOMPARE(folder_.run({"run", "bowl.bounce", "--until", "0.3", "--samples", "s.csv", "--every", "0.1"})
                     .status,
                 0);
        QCOMPARE(folder_.cells("s.csv").size(), 5);
    }

    void threadsChangeNoByte() {
        for (const QString threads : {"1", "3"}) {
            QCOMPARE(folder_
                         .run({"run", "bowl.bounce", "--set", "balls=5000", "--until", "20", "--threads",
                               threads, "--events", threads + ".csv"})
                         .status,
                     0);
        }
        QVERIFY(folder_.read("1.csv").size() > 1000000);
        QVERIFY(folder_.read("1.csv") == folder_.read("3.csv"));
    }

    void exportsChartsWithNoDisplay() {
        const Outcome outcome =
            folder_.run({"run", "bowl.bounce", "--until", "20", "--chart", "height=h.png", "--chart",
                         "divergence=d.svg", "--chart", "energy=e.pdf", "--chart", "phase=p.svg"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QVERIFY(folder_.read("h.png").startsWith("\x89PNG"));
        QVERIFY(folder_.read("e.pdf").startsWith("%PDF"));
        QVERIFY(folder_.read("d.svg").contains("Distance (m)"));
        QVERIFY(folder_.read("p.svg").contains("velocity (m/s)"));
    }

    void thePlainLocaleGivesNoWarning() {
        const Outcome outcome =
            folder_.shell("LC_ALL=C \"$0\" run bowl.bounce --until 1 --chart height=plain.svg");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.errors, "");
    }

    void anExportedPictureRunsLikeItsScenario() {
        const QStringList changes{"run", "bowl.bounce", "--until", "7", "--set", "gravity=3"};
        QCOMPARE(
            folder_.run(changes + QStringList{"--chart", "height=c.png", "--events", "first.csv"}).status, 0);
        QCOMPARE(folder_.run({"run", "c.png", "--events", "second.csv"}).status, 0);
        QVERIFY(folder_.read("first.csv").count('\n') > 1);
        QCOMPARE(folder_.read("second.csv"), folder_.read("first.csv"));
    }

    void refusesBadInput_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* options, const char* cause) {
            QTest::newRow(options) << options << cause;
        };
        row("--set x=2", "inside the bowl");
        row("--set radius=-1", "\"radius\" is -1");
        row("--set gravity=nan", "must be a number");
        row("--set balls=1e12", "whole number");
        row("--set gravty=1", "did you mean \"gravity\"");
        row("--set x", "KEY=VALUE");
        row("--until -1", "--until is -1");
        row("--threads 0", "--threads is 0");
        row("--samples s.csv", "needs --every");
        row("--samples s.csv --every 0", "--every is 0");
        row("--samples s.csv --every 1e-30", "samples; the limit");
        row("--chart hight=a.png", "did you mean \"height\"");
        row("--chart height=a.jpg", ".png, .svg or .pdf");
        row("--events bowl.bounce", "the input file");
        row("--event e.csv", "did you mean \"--events\"");
        row("other.bounce", "unexpected argument");
    }

    void refusesBadInput() {
        QFETCH(QString, options);
        QFETCH(QString, cause);
        const Outcome outcome = folder_.run(QStringList{"run", "bowl.bounce"} + options.split(u' '));
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.errors.contains(cause), qPrintable(outcome.errors));
        QVERIFY(outcome.output.isEmpty());
    }

    void aMissingFileIsBadInputAndAFailedWriteIsNot() {
        QCOMPARE(folder_.run({"run", "absent.bounce"}).status, 2);
        const Outcome outcome = folder_.run({"run", "bowl.bounce", "--events", "absent/e.csv"});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.errors.contains("absent/e.csv"));
    }

    void aLongRunShowsProgressAndAKillDamagesNothing() {
        folder_.write("old.csv", "precious");
        QProcess process;
        folder_.start(process,
                      {"run", "bowl.bounce", "--until", "1e12", "--samples", "old.csv", "--every", "1e4"});
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(60000));
        QVERIFY(process.readAll().contains("events"));
        process.kill();
        QVERIFY(process.waitForFinished());
        QCOMPARE(folder_.read("old.csv"), "precious");
    }

    void progressWithAChartCountsTheEventsUpToItsTime() {
        folder_.write("ball.bounce", R"({"format": "bouncelab", "version": 1, "system": "floor",
            "parameters": {"height": 5, "gravity": 10, "restitution": 1}})");
        QProcess process;
        folder_.start(process, {"run", "ball.bounce", "--until", "1e12", "--chart", "height=h.svg"});
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(60000));
        const QString line = QString::fromUtf8(process.readLine());
        process.kill();
        QVERIFY(process.waitForFinished());
        const auto said = QRegularExpression(R"(^  0% simulated: t = (\S+) s, (\d+) events$)").match(line);
        QVERIFY2(said.hasMatch(), qPrintable(line));
        const double bounces = said.captured(1).toDouble() / 2; // a flight lasts 2 s
        VERIFY_NEAR(said.captured(2).toDouble(), bounces, 1 + 0.001 * bounces);
    }
};

QTEST_GUILESS_MAIN(RunCommandTest)
#include "run_command_test.moc"
