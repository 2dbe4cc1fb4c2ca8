#include "tests/app/command.h"

#include <QStandardPaths>
#include <QTest>

using namespace bouncelab::testing;

namespace {

/// The shell's words for an analysis of a preset.
QString analyze(const char* kind, const char* preset, const char* options) {
    return QStringLiteral(R"("$0" analyze %1 '%2' %3 )").arg(kind, presetFile(preset), options);
}

QString smallMap() {
    return analyze("map", "15-chaotic-circle", "--size 20 --bounces 20");
}

} // namespace

class PartsCommandTest : public QObject {
    Q_OBJECT

private slots:
    void joinedPartsHaveTheBitsOfOneRun_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("chaos map") << analyze("map", "15-chaotic-circle", "--size 70 --zoom -1,1,0,1.5");
        QTest::newRow("in an arena") << analyze("map", "92-sinai-billiard", "--size 20 --bounces 20");
        QTest::newRow("basins") << analyze("outcomes", "59-basins-of-the-double-well", "--size 64");
        // So few runs settle in time that the survey misses an attractor.
        QTest::newRow("late attractor")
            << analyze("outcomes", "59-basins-of-the-double-well", "--size 64 --cycles 18");
        QTest::newRow("exits") << analyze("outcomes", "97-basins-of-three-discs", "--size 30");
        QTest::newRow("exponents") << analyze("outcomes", "59-basins-of-the-double-well",
                                              "--size 6 --colour lyapunov");
        QTest::newRow("resonance") << analyze("sweep", "57-resonance-curve", "--values 13");
        QTest::newRow("more parts than values") << analyze("sweep", "30-tennis-ball", "--values 3");
        QTest::newRow("doublings") << analyze(
            "bifurcation", "34-one-bounce-a-cycle",
            "--parameter table_gamma --range 0.8,2.2 --values 30 --points 20");
    }
    void joinedPartsHaveTheBitsOfOneRun() {
        QFETCH(const QString, command);
        const CommandFolder folder;
        const Outcome whole = folder.shell(command + "--csv whole.csv");
        QVERIFY2(whole.status == 0 && folder.cells("whole.csv").size() > 3, qPrintable(whole.errors));
        QCOMPARE(
            folder.shell("for k in 5 2 1 4 3; do " + command + "--part $k/5 --into a/b || exit; done").status,
            0);
        const Outcome joined = folder.shell(command + "--join a/b --csv joined.csv");
        QCOMPARE(joined.output, whole.output);
        QCOMPARE(folder.read("joined.csv"), folder.read("whole.csv"));
        // Each holds about its own share, and not the whole.
        QCOMPARE(folder.shell(command + "--part 1/1 --into one").summary()["parts"], 1);
        QVERIFY(folder.read("a/b/1-of-5.part").size() < folder.read("one/1-of-1.part").size());
    }

    void gnuParallelRunsTheParts() {
        if (QStandardPaths::findExecutable("parallel").isEmpty()) {
            QSKIP("GNU parallel is not installed");
        }
        const CommandFolder folder;
        const Outcome parts = folder.shell("seq 16 | HOME=. parallel -q " + smallMap() +
                                           "--threads 1 --part {}/16 --into parts");
        QVERIFY2(parts.status == 0, qPrintable(parts.errors));
        const Outcome joined = folder.shell(smallMap() + "--join parts");
        QCOMPARE(joined.status, 0);
        QCOMPARE(joined.output, folder.shell(smallMap()).output);
    }

    void whatIsWrongWithThePartsIsNamed() {
        const CommandFolder folder;
        QCOMPARE(
            folder.shell("for k in 1 2 3 4 5; do " + smallMap() + "--part $k/5 --into good; done").status, 0);
        for (const auto& [harm, words] : std::initializer_list<std::pair<QString, const char*>>{
                 {"rm p/[134]-*", "of 5 parts, these are missing: 1,3-4"},
                 {"cp p/2-of-5.part p/again.part",
                  "part 2/5 is there twice: as p/2-of-5.part and as p/again.part"},
                 {smallMap() + "--set gravity=9 --part 3/5 --into p",
                  "p/3-of-5.part is part of another analysis: \"gravity\" is 9"},
                 {smallMap() + "--zoom 0,1,0,1 --part 3/5 --into p", "another analysis: \"zoom\""},
                 {smallMap() + "--part 6/7 --into p",
                  "p/6-of-7.part is one of 7 parts, but p/1-of-5.part is one of 5"},
                 {"head -c 900 good/4-of-5.part > p/4-of-5.part", "p/4-of-5.part is cut short or damaged"},
                 {"head -c 20 good/4-of-5.part > p/4-of-5.part", "p/4-of-5.part is cut short or damaged"},
                 {"echo x,y > p/notes.part", "p/notes.part is not a part"},
                 {"rm p/*", "holds no .part file"},
                 {"rm -r p", "no such folder"}}) {
            const Outcome outcome = folder.shell("rm -rf p; cp -r good p; " + harm + "; " + smallMap() +
                                                 "--join p --csv out.csv");
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(words),
                     qPrintable(harm + ": " + outcome.errors));
            QVERIFY(!QFile::exists(folder.path("out.csv")));
        }
    }

    void whatCannotBeSplitIsRefused() {
        const CommandFolder folder;
        for (const auto& [command, words] : std::initializer_list<std::pair<QString, const char*>>{
                 {smallMap() + "--part 0/4 --into p", "K from 1 to N"},
                 {smallMap() + "--part 5/4 --into p", "K from 1 to N"},
                 {smallMap() + "--part 1/10001 --into p", "at most 10000"},
                 {smallMap() + "--part 1/4", "go together"},
                 {smallMap() + "--part 1/4 --into p --csv a.csv", "cannot go with --csv"},
                 {analyze("poincare", "15-chaotic-circle", "--part 1/4 --into p"), "Only maps and sweeps"},
                 {analyze("sweep", "58-hysteresis", "--part 1/4 --into p"), "there and back"},
                 {analyze("bifurcation", "34-one-bounce-a-cycle", "--continue --part 1/4 --into p"),
                  "continues"}}) {
            const Outcome outcome = folder.shell(command);
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(words),
                     qPrintable(command + ": " + outcome.errors));
            QVERIFY(!QFile::exists(folder.path("p")));
        }
    }
};

QTEST_GUILESS_MAIN(PartsCommandTest)
#include "parts_command_test.moc"
