#include "tests/app/command.h"

#include <QJsonArray>
#include <QTest>

#include <array>
#include <cmath>
#include <map>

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

    void theSummaryOfAGasHasItsTotals() {
        const CommandFolder folder;
        const QJsonObject summary =
            folder
                .run({"run", presetFile("b1-cooling-gas"), "--set", "balls=200", "--set", "ball_radius=0.02",
                      "--until", "1", "--events", "e.csv", "--samples", "s.csv", "--every", "0.002"})
                .summary();
        // The virial theorem in 1 m², for balls of 1 kg whose centres are 0.04 m apart as they collide.
        std::map<double, std::array<double, 3>> sums; // of vx, vy and the energy
        std::map<int, std::array<double, 2>> velocities;
        for (const QByteArrayList& row : folder.cells("s.csv").mid(1)) {
            auto& [px, py, energy] = sums[row[0].toDouble()];
            px += row[4].toDouble();
            py += row[5].toDouble();
            energy += row[7].toDouble();
            velocities.try_emplace(row[1].toInt(), std::array{row[4].toDouble(), row[5].toDouble()});
        }
        double pressure = 0;
        for (const auto& [t, sum] : sums) {
            pressure +=
                (t == 0 || t == 1 ? 0.001 : 0.002) * (sum[2] - (sum[0] * sum[0] + sum[1] * sum[1]) / 400);
        }
        for (const QByteArrayList& row : folder.cells("e.csv").mid(1)) {
            const auto [vx, vy] =
                std::exchange(velocities[row[1].toInt()], {row[5].toDouble(), row[6].toDouble()});
            pressure += 0.04 * std::hypot(row[5].toDouble() - vx, row[6].toDouble() - vy) / 4;
        }
        const auto [px, py, energy] = sums.at(1);
        QVERIFY(std::abs(summary["energy"].toDouble() - energy) < 1e-10);
        QVERIFY(std::hypot(summary["momentum"][0].toDouble() - px, summary["momentum"][1].toDouble() - py) <
                1e-10);
        QVERIFY(std::abs(summary["temperature"].toDouble() - (energy - (px * px + py * py) / 400) / 200) <
                1e-12);
        QVERIFY2(std::abs(summary["mean_pressure"].toDouble() / pressure - 1) < 2e-3,
                 qPrintable(QString::number(summary["mean_pressure"].toDouble() / pressure)));
        QVERIFY(!folder.run({"run", presetFile("93-stadium"), "--until", "1"}).summary().contains("energy"));
    }

    void chartsOfAGasSayWhatTheyNeed() {
        const CommandFolder folder;
        const QStringList gas{"run", presetFile("a8-two-gases"), "--until", "1"};
        QStringList all = gas;
        for (const QString name : {"all_energy", "speeds", "temperature", "pressure", "force", "displacement",
                                   "mixing", "divergence"}) {
            all << "--chart" << QStringLiteral("%1=%1.svg").arg(name);
        }
        QCOMPARE(folder.run(all + QStringList{"--set", "force_piece=Lid"}).errors, "");
        QVERIFY(folder.read("speeds.svg").contains("Maxwell") &&
                folder.read("force.svg").contains("Force on Lid"));
        QVERIFY(folder.read("divergence.svg").contains("RMS distance"));
        QVERIFY(folder.run(all + QStringList{"--set", "force_piece=Lit"}).errors.contains("Lid"));
        const Outcome refused = folder.run({"run", presetFile("93-stadium"), "--chart", "pressure=p.svg"});
        QVERIFY(refused.status != 0 && refused.errors.contains("needs ten or more balls that collide"));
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
