#include "tests/app/command.h"

#include <QDir>
#include <QTest>

using namespace bouncelab::testing;

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatGoesBack_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char* file, const char* line, const char* verdict) {
            QTest::newRow(verdict) << file << line << verdict;
        };
        row("ui/tools/b/b.h", "#include \"core/base/files.h\"", " 0 faults");
        row("ui/tools/b/b.h", "#include \"ui/window/main_window.h\"", "of a later layer");
        row("ui/tools/b/b.h", "#include \"../../window/main_window.h\"", "must start at the top");
        row("ui/tools/b/b.h", "#include \"ui/tools/a/a.h\"", "include each other");
        row("ui/tools/b/b.h", "#include <QLineSeries>", "may use Qt Charts");
        row("ui/tools/b/b.h", "view.flag(\"trails\")", "spells out a key");
        row("ui/tools/b/b.h", "class Twin final : public Base {", "is also defined");
        row("ui/misc/b.h", "", "not among the layers");
    }

    void findsWhatGoesBack() {
        QFETCH(QString, file);
        QFETCH(QString, line);
        QFETCH(QString, verdict);
        const CommandFolder tree;
        for (const char* folder : {"ui/tools/a", "ui/tools/b", "ui/misc"}) {
            QVERIFY(QDir().mkpath(tree.path(folder)));
        }
        tree.write("ui/tools/a/a.h", "#include \"ui/tools/b/b.h\"\nstruct Twin {};");
        tree.write(file, line.toUtf8());
        const Outcome outcome = tree.shell("'" BOUNCELAB_SOURCE_DIR "/.ci/layers' .");
        QVERIFY2(outcome.output.contains(verdict.toUtf8()), outcome.output.constData());
        QCOMPARE(outcome.status, verdict == " 0 faults" ? 0 : 1);
    }
};

QTEST_GUILESS_MAIN(LayersTest)
#include "layers_test.moc"
