#include "tests/app/command.h"
#include "tests/support/checks.h"

#include <QJsonArray>

using namespace bouncelab::testing;

class AnalyzeCommandTest : public QObject {
    Q_OBJECT

    CommandFolder folder_;

private slots:
    void initTestCase() {
        folder_.write("bowl.bounce", R"({"format": "bouncelab", "version": 1, "system": "bowl",
            "analysis": {"poincare_orbits": 4, "poincare_points": 50, "map_size": 20, "bifurcation_values": 7}})");
        folder_.write("floor.bounce", R"({"format": "bouncelab", "version": 1, "system": "floor"})");
    }

    void printsTheClassicExponent() {
        const Outcome outcome =
            folder_.run({"analyze", "lyapunov", presetFile("11-classic-table"), "--until", "63"});
        QCOMPARE(outcome.status, 0);
        VERIFY_NEAR(outcome.summary()["lyapunov"].toDouble(), 0.370, 0.001);
        QCOMPARE(outcome.summary()["ball"], 128);
        QVERIFY(outcome.summary()["error"].toDouble() > 0);
    }

    void aBallAtRestStillGivesValidJson() {
        const Outcome outcome = folder_.run({"analyze", "lyapunov", "floor.bounce", "--image", "rest.png"});
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.summary()["lyapunov"].isNull());
        QCOMPARE(outcome.summary()["differences"], "erased");
    }

    void printsTheFirstDoubling() {
        const Outcome outcome =
            folder_.run({"analyze", "bifurcation", presetFile("37-period-doubling"), "--values", "20"});
        VERIFY_NEAR(10 * outcome.summary()["first_doubling"].toDouble(), 1.5268, 0.005 * 1.5268);
    }

    void everyKindWritesItsTableAndItsPicture() {
        for (const auto& [kind, header, image, start] :
             {std::tuple{"poincare", "orbit,s,vt", "a.svg", "<?xml"},
              {"lyapunov", "t,lyapunov,error,log10_growth,lyapunov_in_flight,error_in_flight,contacts",
               "b.png", "\x89PNG"},
              {"map", "x,y,lyapunov,error", "c.pdf", "%PDF"},
              {"bifurcation", "height,vt,lyapunov,error,lyapunov_in_flight,error_in_flight,cycles", "d.png",
               "\x89PNG"}}) {
            const Outcome outcome =
                folder_.run({"analyze", kind, "bowl.bounce", "--csv", "all.csv", "--image", image});
            QCOMPARE(outcome.status, 0);
            QCOMPARE(outcome.summary()["analysis"], kind);
            QCOMPARE(folder_.cells("all.csv").value(0).join(','), header);
            QVERIFY(folder_.cells("all.csv").size() > 100);
            QVERIFY(folder_.read(image).startsWith(start));
            QCOMPARE(
                folder_.run({"analyze", kind, "bowl.bounce", "--csv", "one.csv", "--threads", "1"}).output,
                outcome.output);
            QCOMPARE(folder_.read("one.csv"), folder_.read("all.csv"));
        }
        QVERIFY(folder_.read("a.svg").contains("<image"));
    }

    void optionsOverrideSetWhichOverridesTheFile() {
        const auto points = [this](const QStringList& more) {
            return folder_.run(QStringList{"analyze", "poincare", "bowl.bounce"} + more).summary()["points"];
        };
        QCOMPARE(points({}), 200);
        QCOMPARE(points({"--set", "poincare_orbits=2", "--set", "poincare_added=0.1,-0.5"}), 150);
        QCOMPARE(points({"--set", "poincare_orbits=2", "--orbits", "6"}), 300);
        QCOMPARE(
            folder_.run({"analyze", "map", "bowl.bounce", "--zoom", "-0.1,0.1,0.5,0.6"}).summary()["drops"],
            400);
    }

    void anOptionWithNoEffectSaysSo() {
        for (const auto& [arguments, warning] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"analyze bifurcation bowl.bounce --continue", "Continuing has no effect"},
                 {"analyze bifurcation bowl.bounce --set height=1 --range 1,2", "--set height has no effect"},
                 {"analyze poincare bowl.bounce --until 5", "--until has no effect"},
                 {"analyze poincare bowl.bounce --zoom 0,1,0,1", "--zoom has no effect"},
                 {"analyze poincare bowl.bounce --set map_size=3", "analyze map"},
                 {"analyze map bowl.bounce --set x=0.1", "--set x has no effect"},
                 {"analyze lyapunov bowl.bounce --set spacing=1e-6", "one ball"},
                 {"analyze lyapunov bowl.bounce --set precision=32", "double precision"},
                 {"analyze lyapunov bowl.bounce --set lyapunov_length=5", "window"},
                 {"run bowl.bounce --set depth=0.5", "--set depth has no effect"},
                 {"run bowl.bounce --set followed_ball=3", "--chart"},
                 {"run floor.bounce --set table_frequency=3", "--set table_frequency has no effect"},
                 {"run floor.bounce --set ball_radius=1", "scene"},
                 {"run floor.bounce --set table_frequency=60 --set table_amplitude=0.00011",
                  "--set stop_height=0"}}) {
            const Outcome outcome = folder_.run(QString::fromLatin1(arguments).split(u' '));
            QVERIFY2(outcome.status == 0 && outcome.errors.contains(warning),
                     qPrintable(arguments + (": " + outcome.errors)));
            QCOMPARE(outcome.summary()["warnings"].toArray().size(), 1);
        }
        for (const char* arguments :
             {"analyze bifurcation bowl.bounce --continue --parameter gravity --set height=1",
              "analyze map bowl.bounce --zoom 0,1,0,1 --set map_bounces=20",
              "run bowl.bounce --set shape=ellipse --set depth=0.5"}) {
            QCOMPARE(folder_.run(QString::fromLatin1(arguments).split(u' ')).summary()["warnings"],
                     QJsonArray());
        }
    }

    void aSummaryIsEnoughToRepeatItsResult() {
        const QString version =
            QString::fromUtf8(folder_.run({"--version"}).output).trimmed().section(u' ', -1);
        for (const QStringList& command : {QStringList{"run"},
                                           {"analyze", "lyapunov"},
                                           {"analyze", "poincare"},
                                           {"analyze", "map"},
                                           {"analyze", "bifurcation"}}) {
            const QJsonObject first =
                folder_.run(command + QStringList{"bowl.bounce", "--set", "gravity=3.3"}).summary();
            QCOMPARE(first["program_version"], version);
            QCOMPARE(first["parameters"]["gravity"], 3.3);
            QCOMPARE(first["parameters"]["shape"], "circle");
            const QJsonObject again{{"format", "bouncelab"},
                                    {"version", 1},
                                    {"system", first["system"]},
                                    {"parameters", first["parameters"]},
                                    {"analysis", first["settings"].toObject()}};
            folder_.write("again.bounce", QJsonDocument(again).toJson());
            QCOMPARE(folder_.run(command + QStringList{"again.bounce"}).summary(), first);
        }
    }

    void badInputNamesItsCause() {
        for (const auto& [arguments, cause] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"analyze", "KIND"},
                 {"analyze liapunov bowl.bounce", "mean \"lyapunov\""},
                 {"analyze poincare floor.bounce --csv left.csv", "table_amplitude"},
                 {"analyze map floor.bounce", "bowl"},
                 {"analyze map bowl.bounce --size 0", "--size is 0"},
                 {"analyze map bowl.bounce --orbits 3", "--orbits"},
                 {"analyze map bowl.bounce --zoom 1,2,3", "four numbers"},
                 {"analyze map bowl.bounce --image a.gif", ".png"},
                 {"analyze map bowl.bounce --csv bowl.bounce", "input file"},
                 {"analyze map bowl.bounce --set map_sise=3", "mean \"map_size\""},
                 {"analyze bifurcation bowl.bounce --range 1,x", "--range"},
                 {"analyze bifurcation bowl.bounce --parameter restitution --range 0,2", "from 0 to 1"},
                 {"analyze bifurcation bowl.bounce --parameter shape", "cannot be swept"},
                 {"analyze bifurcation bowl.bounce --channel enrgy", "mean \"energy\""}}) {
            const Outcome outcome = folder_.run(QString::fromLatin1(arguments).split(u' '));
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(cause),
                     qPrintable(arguments + (": " + outcome.errors)));
        }
        QVERIFY(!QFile::exists(folder_.path("left.csv")));
    }
};

QTEST_GUILESS_MAIN(AnalyzeCommandTest)
#include "analyze_command_test.moc"
