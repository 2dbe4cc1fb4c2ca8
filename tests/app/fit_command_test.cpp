#include "tests/app/command.h"
#include "tests/support/checks.h"

#include <QJsonArray>

using namespace bouncelab::testing;

class FitCommandTest : public QObject {
    Q_OBJECT

    CommandFolder folder_;
    const QString samples_ = BOUNCELAB_SOURCE_DIR "/resources/samples/";
    const QString tables_ = BOUNCELAB_SOURCE_DIR "/tests/data/measurements/";

private slots:
    void fitsHeightsAndWritesFiles() {
        const Outcome outcome =
            folder_.run({"fit", samples_ + "tennis-ball.csv", "--residuals", "r.csv", "--scenario",
                         "f.bounce", "--chart", "fit=f.svg", "--chart", "residuals=r.pdf"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.errors, "");
        const QJsonObject summary = outcome.summary();
        VERIFY_NEAR(summary["restitution"].toDouble(), 0.75, 0.002);
        VERIFY_NEAR(summary["gravity"].toDouble(), 9.81, 0.05);
        QVERIFY(summary["standard_errors"]["gravity"].toDouble() > 0);
        QCOMPARE(summary["assumed"]["height_column"], 3);
        QCOMPARE(summary["assumed"]["height_unit"], "m");
        QCOMPARE(folder_.cells("r.csv").size(), 1 + 133);
        QVERIFY(folder_.read("f.svg").count("<circle") + folder_.read("f.svg").count("<ellipse") >= 133);
        QVERIFY(folder_.read("r.pdf").startsWith("%PDF"));

        QCOMPARE(folder_.run({"run", "f.bounce", "--events", "e.csv"}).status, 0);
        VERIFY_NEAR(folder_.cells("e.csv")[1][0].toDouble(), std::sqrt(2 * 1.5 / 9.81), 0.002);
    }

    void fitsImpactsAndSprings() {
        const QJsonObject impacts = folder_.run({"fit", samples_ + "impact-times.csv"}).summary();
        VERIFY_NEAR(impacts["restitution"].toDouble(), 0.88, 0.003);
        VERIFY_NEAR(impacts["height"].toDouble(), 0.6, 0.01);
        QCOMPARE(impacts["gravity"], 9.81);
        const QJsonObject spring =
            folder_.run({"fit", samples_ + "spring.csv", "--model", "spring"}).summary();
        VERIFY_NEAR(spring["frequency"].toDouble(), 1.25, 0.002);
        VERIFY_NEAR(spring["damping"].toDouble(), 0.5, 0.02);
    }

    void theSummaryCanBeTraced() {
        const QJsonObject summary =
            folder_
                .run({"fit", tables_ + "two-runs.csv", "--height-column", "4", "--drag", "off", "--to", "6"})
                .summary();
        QCOMPARE(summary["data"], "two-runs.csv");
        QVERIFY(!summary["program_version"].toString().isEmpty());
        QCOMPARE(summary["reading_options"]["time_column"], "3");
        QCOMPARE(summary["reading_options"]["to"], 6);
        QVERIFY(summary["reading_options"]["from"].isNull());
        QCOMPARE(summary["fit_options"]["drag"], "off");

        // Those options alone give the same fit again.
        QStringList again{"fit", tables_ + "two-runs.csv"};
        for (const char* part : {"reading_options", "fit_options"}) {
            const QJsonObject options = summary[part].toObject();
            for (const QString& key : options.keys()) {
                if (!options[key].isNull()) {
                    again << "--" + QString(key).replace('_', '-') << options[key].toVariant().toString();
                }
            }
        }
        QCOMPARE(folder_.run(again).summary()["gravity"], summary["gravity"]);
    }

    void leavesGravityNullWithoutAScale() {
        const Outcome outcome = folder_.run({"fit", tables_ + "unmarked-pixels.csv", "--chart", "fit=p.svg"});
        QCOMPARE(outcome.status, 0);
        const QJsonObject summary = outcome.summary();
        VERIFY_NEAR(summary["restitution"].toDouble(), 0.74, 0.01);
        QVERIFY(summary["gravity"].isNull() && summary["height"].isNull());
        QVERIFY(summary["standard_errors"]["gravity"].isNull());
        QVERIFY(outcome.errors.contains("--pixels-per-metre"));
        QVERIFY(!folder_.read("p.svg").contains("Gravity") && !folder_.read("p.svg").contains("(m)"));
    }

    void saysWhenTheScenarioCannotMatch() {
        const Outcome outcome = folder_.run({"fit", tables_ + "heights-softer-when-fast.csv", "--scenario",
                                             "s.bounce", "--chart", "restitution=e.svg"});
        const QJsonObject summary = outcome.summary();
        QVERIFY(summary["restitution_slope"].toDouble() < 0 && !summary.contains("drag"));
        QCOMPARE(summary["simulation_matches"], false);
        QVERIFY(outcome.errors.contains("cannot reproduce"));
        VERIFY_NEAR(summary["bounces"][0]["speed"].toDouble(), std::sqrt(2 * 9.81 * 1.5), 0.02);
        QVERIFY(folder_.read("e.svg").contains("Impact speed (m/s)"));
    }

    void warnsOfAGuessUntilItIsSettled() {
        const QString tracks = BOUNCELAB_SOURCE_DIR "/tests/data/measure/two-tracks.txt";
        const Outcome guessed = folder_.run({"fit", tracks});
        QVERIFY(guessed.errors.contains("--height-column"));
        QCOMPARE(guessed.summary()["warnings"].toArray().size(), 1);
        const Outcome told = folder_.run({"fit", tracks, "--height-column", "ball y"});
        QCOMPARE(told.errors, "");
        VERIFY_NEAR(told.summary()["restitution"].toDouble(), 0.8, 0.002);
    }

    void namesTheCauseAndTheOption() {
        folder_.write("unclear.csv", "1,25\n2,5\n3,125\n");
        for (const auto& [arguments, message] :
             {std::pair<QStringList, QString>{{"unclear.csv"}, "--decimal point|comma"},
              {{samples_ + "spring.csv"}, "--model spring"},
              {{tables_ + "lab.xlsx"}, "--sheet SHEET"},
              {{"absent.csv"}, "absent.csv"},
              {{"unclear.csv", "--height-unit", "yd"}, "one of auto, m, cm"},
              {{"unclear.csv", "--residuals", "unclear.csv"}, "the input file"}}) {
            const Outcome outcome = folder_.run(QStringList("fit") + arguments);
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.errors.contains(message), qPrintable(outcome.errors));
            QCOMPARE(outcome.output, "");
        }
    }
};

QTEST_GUILESS_MAIN(FitCommandTest)
#include "fit_command_test.moc"
