#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"
#include "core/measure/rows.h"
#include "core/systems/catalogue.h"
#include "tests/core/measure/apparatus.h"
#include "tests/core/measure/drops.h"
#include "tests/core/measure/refusals.h"
#include "tests/support/checks.h"

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

bool warnsOf(const FitResult& fit, const char* option) {
    return std::ranges::any_of(fit.remarks, [&](const Remark& r) { return r.warning && r.option == option; });
}

std::vector<Point> filmOf(const RealBall& ball, double frameRate, double duration) {
    std::mt19937 random(3);
    return noisy(ball.drop(frameRate, duration, random).first, 0.002, random);
}

std::vector<Point> scaled(std::vector<Point> points, Point by) {
    for (Point& point : points) {
        point = {point.x * by.x, point.y * by.y};
    }
    return points;
}

} // namespace

/// Each kind of table ends right, or refused with its true cause. The files were simulated with the values
/// that stand here.
class FitKindsTest : public QObject {
    Q_OBJECT

private slots:
    void fitsTheFile_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<double>("truth");
        QTest::addColumn<double>("allowed");
        const auto add = [](const char* file, const char* key, double truth, double allowed) {
            QTest::addRow("%s %s", file, key) << key << truth << allowed;
        };
        add("unmarked-pixels.csv", "restitution", 0.74, 0.01);
        add("impacts-softer-when-fast.csv", "height", 0.4, 0.008);
        add("heights-softer-when-fast.csv", "gravity", 9.81, 0.05);
        add("impacts-then-noises.csv", "restitution", 0.93, 0.005);
        add("impacts-then-noises.csv", "height", 0.2, 0.006);
        add("spaces-and-subtitle.txt", "restitution", 0.6, 0.01);
        add("picked-up-at-the-end.csv", "restitution", 0.78, 0.01);
        add("drop-and-rebound.csv", "restitution", 0.8, 0.01);
        add("peak-by-bounce.csv", "restitution", 0.8, 0.01);
        add("drop-and-flight-time.csv", "restitution", 0.85, 0.01);
        add("clock-times.txt", "restitution", 0.76, 0.01);
        add("labelled-values.txt", "restitution", 0.76, 0.01);
    }

    void fitsTheFile() {
        QFETCH(QString, key);
        QFETCH(double, truth);
        QFETCH(double, allowed);
        const FitResult fit =
            fitTable(tableIn(QString(QTest::currentDataTag()).section(' ', 0, 0).toStdString()));
        VERIFY_NEAR(fit.estimate(key.toStdString()).value, truth, allowed);
        QVERIFY(!hasEstimate(fit, "drag"));
        QCOMPARE(hasEstimate(fit, "restitution_slope"), QString(QTest::currentDataTag()).contains("softer"));
    }

    void refusesWithTheCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const std::string& text, const char* cause) {
            QTest::newRow(name) << QString::fromStdString(text) << cause;
        };
        std::string peaks;
        for (int bounce = 0; bounce < 12; ++bounce) {
            peaks +=
                fmt::format("{:.3f},{:.3f}\n", 5 * (1 - std::pow(0.85, bounce)), std::pow(0.85, 2 * bounce));
        }
        add("peaks as heights", "t (s),y (m)\n" + peaks, "never rise again");
        add("a spring", tableIn("spring-with-dry-friction.csv"), "mass on a spring");
        add("growing gaps", "1\n1.4\n1.9\n2.5\n3.2\n4.1\n", "do not close up");
    }

    void refusesWithTheCause() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const QString refusal = refusalOf(text.toStdString());
        QVERIFY2(refusal.contains(cause), qPrintable(refusal));
    }

    void readsTheLogsOfSerialMonitors() {
        for (const char* line :
             {"14:59:{0:06.3f} -> t_ms:{1}, h_cm:{2:.1f}", "14:59:{0:06.3f} -> Distance: {2:.1f} cm",
              "14:59:{0:06.3f} -> {1},{2:.1f}", "[14:59:{0:06.3f}] {2:.1f}",
              "2024-03-01T14:59:{0:06.3f}Z,{2:.1f}", "2024-03-01 14:59:{0:06.3f};{2:.1f}",
              "Time: {1} ms, Distance: {2:.1f} cm", ">t:{1} >h:{2:.1f}", "02:59:{0:06.3f} PM,{2:.1f}",
              "59:{0:06.3f},{2:.1f}", "Time: {1}\nDistance: {2:.1f}",
              "Min:0,Max:200,t_ms:{1},h_cm:{2:.1f},checked", "14:59:{0:06.3f} -> Distance (cm): {2:.1f}"}) {
            std::string text = std::string_view(line).ends_with("(cm): {2:.1f}")
                                   ? "ets Jun  8 2016 00:22:57\nload:0x3fff0018,len:4\n"
                                   : "";
            for (int ms = 0; ms < 3000; ms += 20) {
                text += ms == 700 && text.starts_with("ets") ? "14:59:10.690 -> out of range\n" : "";
                text += fmt::format(fmt::runtime(line), 10 + ms / 1e3, ms, 100 * Drop().at(ms / 1e3)) + "\n";
            }
            QVERIFY2(refusalOf(text).startsWith("fitted"), line);
            const FitResult fit = fitTable(text);
            QVERIFY2(fit.estimate("gravity").known, line);
            VERIFY_NEAR(fit.estimate("gravity").value, Drop().gravity, 0.01);
        }
    }

    void aSketchsOwnClockGoesBeforeTheMonitors() {
        std::string text;
        for (int ms = 0; ms < 3000; ms += 20) { // the lines arrive in batches
            text += fmt::format("14:59:{:06.3f} -> {},{:.1f}\n", 10 + std::floor(ms / 47.0) * 0.047,
                                5210 + ms, 100 * Drop().at(ms / 1e3));
        }
        VERIFY_NEAR(fitTable(text).estimate("gravity").value, Drop().gravity, 0.005);
    }

    void noHeaderRefusesATrack() {
        std::string rows;
        for (int frame = 0; frame < 180; ++frame) {
            rows += fmt::format("{:.5f},{:.5f}\n", frame / 60.0, Drop().at(frame / 60.0));
        }
        for (const char* time : {"Time in air (s)", "Flight time (s)", "Duration (s)",
                                 "Time between frames (s)", "Bounce", "Event", "t (s)"}) {
            for (const char* height : {"Drop position (m)", "Drop height (m)", "Height from start (m)",
                                       "Rebound height (m)", "Max y (m)", "Bounce height (m)"}) {
                const FitResult fit = fitTable(fmt::format("{},{}\n{}", time, height, rows));
                VERIFY_NEAR(fit.estimate("restitution").value, Drop().restitution, 1e-4);
            }
        }
        QVERIFY(refusalOf("Flight time (s),Drop height (m)\n" + rows + "3,oops\n3.1,0.1\n").contains("oops"));
    }

    void noHeaderRefusesImpactTimes() {
        std::string rows;
        for (int impact = 0; impact < 120; ++impact) {
            rows += fmt::format("{:.6f},{:.6f}\n", 1 + 40 * (1 - std::pow(0.98, impact)),
                                0.8 * std::pow(0.98, impact));
        }
        for (const char* header :
             {"Impact,Interval", "Bounce,Gap", "Hit,Peak", "Event,Max", "Time (s),Level (dB)"}) {
            for (const Settings& settings :
                 {Settings(), Settings{{"model", "impacts"}, {"time_column", "1"}}}) {
                const FitResult fit = fitTable(fmt::format("{}\n{}", header, rows), settings);
                VERIFY_NEAR(fit.estimate("restitution").value, 0.98, 1e-5);
            }
        }
    }

    void aGivenModelAndColumnOverruleTheHeaders() {
        const std::string text = "Start (cm),Time in air (s)\n50,1\n50,1.8\n50,2.44\n50,2.952\n";
        QVERIFY(refusalOf(text).contains("one ball's law"));
        const FitResult fit = fitTable(text, {{"model", "impacts"}, {"time_column", "2"}});
        VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 1e-6);
    }

    void aGivenFloorNeedsTheScale() {
        const QString refusal = refusalOf(tableIn("unmarked-pixels.csv"), {{"floor", "0"}});
        QVERIFY2(refusal.contains("no scale"), qPrintable(refusal));
    }

    void aScenarioThatHoldsARefusedTableStillOpens() {
        Scenario scenario = newScenario(modelNamed("floor"));
        // Version 1 took any two columns for a track.
        const std::string text = "Drop height (m),Time (s)\n0.5,0.32\n1,0.45\n1.5,0.55\n";
        scenario.attachment =
            std::make_shared<const Measurement>("a", text, Parameters(readingOptions()), Readings());
        const auto opened = measurementOf(parseScenario(scenarioText(scenario), "saved"));
        QCOMPARE(opened->text, text);
        QVERIFY(opened->readings.objection.find("could be the time from the first impact") !=
                std::string::npos);
        QVERIFY_THROWS_EXCEPTION(InputError, fitReadings(opened->readings, Parameters(fitOptions())));
    }

    void timesBesideAnUnnamedColumnAreDoubted() {
        QVERIFY(warnsOf(fitTable("1,0.9\n1.8,0.6\n2.44,0.4\n2.952,0.2\n"), "model"));
        QVERIFY(!warnsOf(fitTable("t,peak level\n1,0.9\n1.8,0.6\n2.44,0.4\n2.952,0.2\n"), "model"));
    }

    void namesTheModelThatTheDataShow() {
        const std::string bounces = trackText(filmOf({}, 30, 4));
        QVERIFY(refusalOf(bounces, {{"model", "spring"}}).contains("bounce like a ball"));
        QVERIFY(refusalOf(bounces, {{"model", "impacts"}}).contains("evenly spaced"));
        QVERIFY(
            refusalOf(tableIn("impacts-then-noises.csv"), {{"model", "spring"}}).contains("list of impacts"));
    }

    void showsWhichSoundsAreStray() {
        const FitResult fit = fitTable(tableIn("impacts-then-noises.csv"));
        for (const FittedPoint& point : fit.points) {
            QCOMPARE(point.used, point.time < 4);
        }
        QVERIFY(QString::fromStdString(fit.remarks.front().text).contains("4.879 s, 6.379 s"));

        // A fall of 0.5 s and e = 0.8, with a word before it, two echoes and a door.
        const FitResult echoes = fitTable("0.31\n1\n1.04\n1.8\n1.84\n2.44\n2.952\n3.3616\n3.68928\n4.7\n");
        QCOMPARE(echoes.usedCount(), 6U);
        VERIFY_NEAR(echoes.estimate("height").value, 9.81 / 8, 1e-4);
    }

    void measuresEachBounceOnItsOwn() {
        const RealBall ball{.restitution = 0.95, .slope = -0.03};
        std::mt19937 random;
        std::vector<double> times = ball.drop(10, 8, random).second;
        times.resize(12);
        for (const std::string& text : {trackText(filmOf(ball, 60, 5)), impactText(times)}) {
            const FitResult fit = fitTable(text);
            QVERIFY(fit.bounces.size() >= 6 && !fit.unmatched.empty());
            double speed = std::sqrt(2 * RealBall::gravity * ball.height);
            speed *=
                fit.model == "impacts" ? ball.restitutionAt(speed) : 1; // no flight comes before the first
            for (const OwnBounce& bounce : fit.bounces) {
                VERIFY_NEAR(bounce.speed, speed, 0.02);
                VERIFY_NEAR(bounce.restitution, ball.restitutionAt(speed), 4 * bounce.error.value() + 1e-5);
                speed *= ball.restitutionAt(speed);
            }
        }
    }

    void saysWhatAnOptionLeavesOut() {
        QVERIFY(warnsOf(fitTable(tableIn("impacts-softer-when-fast.csv"), {{"restitution", "constant"}}),
                        "restitution"));
        const FitResult constant =
            fitTable(tableIn("heights-softer-when-fast.csv"), {{"restitution", "constant"}});
        QVERIFY(warnsOf(constant, "restitution") && !hasEstimate(constant, "drag"));
        QVERIFY(warnsOf(fitTable(tableIn("impacts-then-noises.csv"), {{"drag", "on"}}), "drag"));
        QVERIFY(warnsOf(fitTable(tableIn("picked-up-at-the-end.csv"), {{"frame_rate", "60"}}), "frame_rate"));
    }

    void eachRunKeepsItsOwnClock() {
        const FitResult second = fitTable(tableIn("two-runs.csv"), {{"height_column", "4"}});
        VERIFY_NEAR(second.estimate("gravity").value, 9.81, 0.1);
        VERIFY_NEAR(second.estimate("restitution").value, 0.76, 0.01);

        const std::vector<Point> a = filmOf({.height = 1}, 50, 2);
        const std::vector<Point> b = filmOf({.height = 2}, 25, 4);
        for (const auto& [head, row, column] :
             {std::tuple{"Run 1: Time (s),Run 1: Position (m),Run 2: Time (s),Run 2: Position (m)\n",
                         "{0},{1},{2},{3}\n", "4"},
              {"y1,t1,y2,t2\n", "{1},{0},{3},{2}\n", "3"},
              {"t,y,v,t,y,v\n", "{0},{1},0,{2},{3},0\n", "5"},
              {"", "{0},{1},{2},{3}\n", "4"}}) {
            std::string text = head;
            for (std::size_t i = 0; i < a.size(); ++i) {
                text += fmt::format(fmt::runtime(row), a[i].x, a[i].y, b[i].x, b[i].y);
            }
            const FitResult fit = fitTable(text, {{"height_column", column}});
            VERIFY_NEAR(fit.estimate("gravity").value, 9.81, 0.05);
            VERIFY_NEAR(fit.estimate("height").value, 2, 0.01);
            VERIFY_NEAR(fitTable(text).estimate("gravity").value, 9.81, 0.05);
        }
        VERIFY_NEAR(fitTable(tableIn("two-runs.csv"), {{"time_column", "1"}}).estimate("height").value, 1.2,
                    0.01);
        QVERIFY(warnsOf(fitTable(tableIn("two-runs.csv"), {{"time_column", "1"}, {"height_column", "4"}}),
                        "time_column"));
    }

    void givesWhatNeedsNoScaleOrClock() {
        const std::vector<Point> film = filmOf({}, 30, 4);
        for (const auto& [head, by, option] : {std::tuple{"t,y\n", Point{1, -430}, "pixels_per_metre"},
                                               {"t (s),y (px)\n", Point{1, 430}, "pixels_per_metre"},
                                               {"frame,y (m)\n", Point{30, 1}, "frame_rate"},
                                               {"frame,y (px)\n", Point{30, -430}, "frame_rate"}}) {
            const std::string text = trackText(scaled(film, by), head);
            const FitResult fit = fitTable(text);
            VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 0.002);
            QVERIFY(!fit.estimate("gravity").known && warnsOf(fit, option));
            QCOMPARE(fit.estimate("height").known, by.y == 1);
            QCOMPARE(fit.estimate("time_offset").known, by.x == 1);

            // The simulation runs through the points, once they are scaled as the scenario says.
            const Scenario scenario = fittedScenario(newScenario(modelNamed("bowl")), fit);
            const auto simulation = scenario.model->start(scenario.parameters);
            for (const FittedPoint& point : fit.points) {
                runTo(*simulation,
                      std::max(point.time - fit.origin.x, 0.0) * scenario.fit.number("time_scale"));
                VERIFY_NEAR(simulation->sample(0).state[0],
                            (point.measured - fit.origin.y) * scenario.fit.number("height_scale"), 0.01);
            }
        }
        const FitResult impacts = fitTable("Impact (frames)\n240\n432\n586\n708\n807\n");
        VERIFY_NEAR(impacts.estimate("restitution").value, 0.8, 0.005);
        QVERIFY(!impacts.estimate("height").known);
        const FitResult spring = fitTable(
            trackText(scaled(RealSpring().film(30, 6), {1, 430}), "t (s),y (px)\n"), {{"model", "spring"}});
        VERIFY_NEAR(spring.estimate("frequency").value, RealSpring().frequency(), 1e-4);
        QVERIFY(!spring.estimate("rest_height").known);
    }

    void dryFrictionIsNotViscousDamping() {
        const FitResult fit = fitTable(tableIn("spring-with-dry-friction.csv"), {{"model", "spring"}});
        VERIFY_NEAR(fit.estimate("frequency").value, 2.5, 0.01);
        VERIFY_NEAR(fit.estimate("damping").value, 0, 0.02);
        // The amplitude falls by 4·friction/ω² a period: from 0.099 to 0.022 m in eight, as read off the
        // file.
        VERIFY_NEAR(fit.estimate("friction").value, 0.077 / 8 * std::pow(5 * std::numbers::pi, 2) / 4, 0.02);
        QVERIFY(!fit.unmatched.empty());
    }

    void aLivelyBallKeepsItsFirstFlight() {
        const FitResult fit =
            fitTable(trackText(filmOf({.height = 2, .restitution = 0.97, .slope = -0.005}, 30, 40)));
        VERIFY_NEAR(fit.estimate("height").value, 2, 0.003);
    }

    void aDeadBallThatWasHeldIsFoundHeld() {
        std::mt19937 random(5);
        for (int i = 0; i < 40; ++i) {
            const RealBall ball{.height = 0.45 + 0.01 * i, .restitution = 0.305, .release = 0.9};
            const FitResult fit = fitTable(trackText(noisy(ball.drop(30, 2, random).first, 0.005, random)));
            VERIFY_NEAR(fit.estimate("gravity").value, 9.81, 4.5 * fit.estimate("gravity").error.value());
            QVERIFY(fit.points.front().used);
        }
    }
};

QTEST_GUILESS_MAIN(FitKindsTest)
#include "fit_kinds_test.moc"
