#include "tests/app/command.h"
#include "tests/core/measure/class_drops.h"
#include "tests/support/checks.h"

#include <QJsonArray>

#include <csignal>

using namespace bouncelab::testing;

class ClassCommandTest : public QObject {
    Q_OBJECT

    CommandFolder folder_;

    [[nodiscard]] QString shellOutput(const QString& line) const {
        return QString::fromUtf8(folder_.shell(line).output).simplified();
    }

private slots:
    void initTestCase() {
        handIn(folder_.path("10b/ada.csv"), tableOfDrop({.restitution = 0.74}));
        handIn(folder_.path("10b/bo/<b>&amp;.csv"), tableOfDrop({.restitution = 0.76}));
        handIn(folder_.path("10b/cem.csv"), "1,25\n2,5\n3,125\n");
        handIn(folder_.path("10b/di.csv"), tableOfDrop({.restitution = 0.81, .gravity = 5}));
    }

    void fitsAFolderPastABadFile() {
        const QStringList command{"fit",         "10b",     "--table",     "10b/all.csv", "--reports",
                                  "10b/reports", "--chart", "class=c.svg", "--chart",     "gravity=g.png"};
        const Outcome outcome = folder_.run(command);
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.errors.contains("bouncelab: cem.csv: "), qPrintable(outcome.errors));
        const QJsonObject summary = outcome.summary();
        QVERIFY(summary["fitted"] == 3 && summary["failed"] == 1);
        const QJsonValue mean = summary["means"]["restitution"];
        QCOMPARE(mean["count"], 3);
        VERIFY_NEAR(mean["mean"].toDouble(), 0.77, 0.001);
        VERIFY_NEAR(mean["standard_deviation"].toDouble(), std::sqrt(0.0013), 0.001);
        QCOMPARE(summary["means"]["gravity"]["count"], 2);
        QVERIFY(summary["files"][2]["error"].toString().endsWith("--decimal point|comma"));

        // A file's entry holds all that it gives alone.
        const QJsonObject alone = folder_.run({"fit", "10b/ada.csv"}).summary();
        QVERIFY(alone.contains("restitution"));
        for (const QString& key : alone.keys()) {
            QVERIFY2(key == "program_version" || summary["files"][0][key] == alone[key], qPrintable(key));
        }
        const auto cells = folder_.cells("10b/all.csv");
        QCOMPARE(cells.size(), 1 + 4 + 3);
        QCOMPARE(cells[1][2].toDouble(), alone["restitution"].toDouble());
        QCOMPARE(cells[5][2].toDouble(), mean["mean"].toDouble());
        QVERIFY(folder_.read("c.svg").contains("bo/&lt;b&gt;&amp;amp;.csv"));
        QVERIFY(folder_.read("g.png").startsWith("\x89PNG"));

        QCOMPARE(QDir(folder_.path("10b/reports")).entryList(QDir::Files).size(), 4);
        const QString page = shellOutput("pdftotext -layout 10b/reports/di.csv.pdf -");
        QVERIFY2(
            page.contains(QRegularExpression(R"(Restitution 0\.8[01]\d+ ± [\d.]+ 0\.77\d ± [\d.]+, of 3)")) &&
                page.contains("Warning: Gravity comes out") && page.contains("Residual (mm)"),
            qPrintable(page));
        QVERIFY(shellOutput("pdftotext 10b/reports/bo* -").startsWith("bo/<b>&amp;.csv"));
        QVERIFY(shellOutput("pdftotext 10b/reports/cem.csv.pdf -").contains("was not"));

        // What was written into the folder is not taken for a pupil's.
        QCOMPARE(folder_.run({"fit", "10b", "--table", "10b/all.csv"}).output, outcome.output);
    }

    void endsWellIfAllWereFitted() {
        const Outcome both = folder_.run({"fit", "10b/di.csv", "10b/ada.csv", "--drag", "on"});
        QCOMPARE(both.status, 0);
        QCOMPARE(both.summary()["files"][0]["file"], "di.csv");
        QVERIFY(both.summary()["files"][1]["drag"].isDouble());
        const Outcome none = folder_.run({"fit", "x.csv", "y.csv", "--chart", "class=none.pdf"});
        QCOMPARE(none.status, 2);
        QCOMPARE(none.summary()["failed"], 2);
        QCOMPARE(folder_.run({"fit", "10b/ada.csv", "--table", "one.csv"}).summary()["fitted"], 1);
    }

    void aReportIsOnePageOfVectors() {
        QCOMPARE(folder_.run({"fit", "10b/ada.csv", "--to", "3.5", "--report", "r.pdf"}).status, 0);
        const QString facts = shellOutput("pdfinfo r.pdf");
        QVERIFY2(facts.contains("Pages: 1 ") && facts.contains("(A4)"), qPrintable(facts));
        QVERIFY(!folder_.read("r.pdf").contains("/Subtype /Image"));
        const QString page = shellOutput("pdftotext r.pdf -");
        QVERIFY2(page.contains("To (s) = 3.5") && !page.contains("mean"), qPrintable(page));
    }

    void refusesWhatMakesNoSense() {
        const QByteArray before = folder_.read("10b/ada.csv");
        for (const auto& [arguments, message] :
             {std::pair<QString, QString>{"10b --residuals r.csv", "--residuals is for one file"},
              {"10b --scenario s.bounce", "--scenario is for one file"},
              {"10b --ball 1,2,3", "--ball is for one file"},
              {"10b --report r.pdf", "use --reports"},
              {"10b --chart fit=f.png", "--chart fit is for one file"},
              {"10b -", "only alone"},
              {"10b --table 10b/../10b/ada.csv", "an input file"},
              {"10b --reports out --chart class=out/ada.csv.pdf", "two outputs"},
              {"10b/ada.csv --report 10b/ada.csv", "the input file"},
              {"10b/ada.csv --report r.png", "writes PDF"},
              {"10b/ada.csv --ball 1,2", "a time and a place"}}) {
            const Outcome outcome = folder_.run(QStringList("fit") + arguments.split(u' '));
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.errors.contains(message), qPrintable(outcome.errors));
            QCOMPARE(outcome.output, "");
        }
        QCOMPARE(folder_.read("10b/ada.csv"), before);
        QVERIFY(
            folder_.run({"fit", "10b/ada.csv", "--ball", "1,2,3"}).errors.contains("--ball has no effect"));
    }

#ifdef Q_OS_UNIX
    void tellsItsProgressAndStopsAtCtrlC() {
        const QByteArray table = QByteArray::fromStdString(tableOfDrop({.frameRate = 1000}));
        QVERIFY(QDir(folder_.path({})).mkpath("many/out"));
        for (int i = 0; i < 500; ++i) {
            folder_.write(QStringLiteral("many/%1.csv").arg(i), table);
        }
        QProcess process;
        folder_.start(process, {"fit", "many", "--table", "many/out/all.csv"});
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(60000));
        QVERIFY(process.readAllStandardError().contains(" of 500)"));
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(60000));
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QVERIFY(process.readAllStandardOutput().isEmpty() && QDir(folder_.path("many/out")).isEmpty());
    }
#endif
};

QTEST_GUILESS_MAIN(ClassCommandTest)
#include "class_command_test.moc"
