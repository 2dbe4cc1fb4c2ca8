#include "tests/app/command.h"

#include <QJsonArray>
#include <QTest>

using namespace bouncelab::testing;

class ArenaCommandTest : public QObject {
    Q_OBJECT

private slots:
    void theSummaryCountsWhatTheEventsShow() {
        const CommandFolder folder;
        const QJsonObject summary = folder
                                        .run({"run", presetFile("96-three-discs"), "--until", "3.0005",
                                              "--set", "interval=0.002", "--events", "e.csv"})
                                        .summary();
        const QList<QByteArrayList> rows = folder.cells("e.csv");
        QCOMPARE(rows.front().join(','), "t,ball,kind,x,y,vx,vy,spin,piece,other");
        QMap<int, int> counts;
        for (const QByteArrayList& row : rows.mid(1)) {
            QVERIFY(row.size() == 10 && !row[8].isEmpty() && row[9].isEmpty());
            QCOMPARE(row[2] == "exit", row[8].toInt() >= 3);
            ++counts[row[8].toInt()];
        }
        const QJsonArray expected{QJsonObject{{"piece", 3}, {"name", "Left"}, {"count", counts[3]}},
                                  QJsonObject{{"piece", 4}, {"name", "Back"}, {"count", counts[4]}},
                                  QJsonObject{{"piece", 5}, {"name", "Right"}, {"count", counts[5]}}};
        QCOMPARE(summary["exits"].toArray(), expected);
        QVERIFY(counts[4] > 0);
        QCOMPARE(summary["waiting"].toInt(), 2000 - 1501);
        QCOMPARE(summary["inside"].toInt(), 1501 - counts[3] - counts[4] - counts[5]);
        QCOMPARE(summary["escaped"].toInt(-1), 0);
    }

    void chartsExportWithNamesAsTyped() {
        const CommandFolder folder;
        const Outcome outcome =
            folder.run({"run", presetFile("96-three-discs"), "--set", "pieces.3.name=<b>L</b>", "--chart",
                        "exits=e.svg", "--chart", "inside=i.pdf", "--chart", "density=d.svg"});
        QCOMPARE(outcome.errors, "");
        QVERIFY(folder.read("e.svg").contains("3: &lt;b&gt;L&lt;/b&gt;") &&
                folder.read("e.svg").contains("not in a row"));
        QVERIFY(!folder.read("e.svg").contains("of ball") && !folder.read("d.svg").contains("of ball"));
        QVERIFY(folder.read("i.pdf").startsWith("%PDF") && folder.read("d.svg").contains("<image"));

        QCOMPARE(folder
                     .run({"run", presetFile("93-stadium"), "--until", "1", "--chart", "exits=e.svg",
                           "--chart", "inside=i.svg"})
                     .status,
                 0);
        QVERIFY(folder.read("e.svg").contains("There is no exit") &&
                folder.read("i.svg").contains("There is no exit"));
    }

    void idleValuesOfAPieceAreWarnedOf() {
        const CommandFolder folder;
        const auto doubts = [&](QStringList command, const QString& setting) {
            return folder
                .run(command << presetFile("92-sinai-billiard") << "--until" << "1" << "--set" << setting)
                .errors;
        };
        QCOMPARE(doubts({"run"}, "pieces.4.radius=0.2"), "");
        QVERIFY(doubts({"run"}, "pieces.4.shake_frequency=2").contains("has no effect"));
        QVERIFY(doubts({"run"}, "bodies=[{\"x\": 0.1}]").contains("has no effect"));
        const QStringList sweep{"analyze", "bifurcation", "--parameter", "pieces.4.radius",
                                "--range", "0.1,0.3",     "--values",    "2"};
        QVERIFY(doubts(sweep, "pieces.4.radius=0.2").contains("the sweep sets it"));
        QVERIFY(!doubts(sweep, "pieces.4.x=0.55").contains("--set"));
    }
};

QTEST_GUILESS_MAIN(ArenaCommandTest)
#include "arena_command_test.moc"
