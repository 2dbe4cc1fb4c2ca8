#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/measure/rows.h"
#include "core/systems/catalogue.h"
#include "tests/core/measure/apparatus.h"
#include "tests/core/measure/refusals.h"
#include "tests/support/checks.h"

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// How the values of a simulated table go wrong, each as a standard deviation.
struct Slips {
    double reading = 0; ///< Of each value.
    double uneven = 0;  ///< Of each bounce's restitution.
    double setting = 0; ///< Of a drop height, for all its repeats.
};

/// A table of a ball with e = 0.8, by the speeds before and after each bounce.
std::string simulated(const std::string& model, int repeats, Slips slips, std::mt19937& random) {
    constexpr double g = RealBall::gravity;
    const auto gauss = [&](double width) { return width * std::normal_distribution()(random); };
    const auto bounced = [&](double speed) { return speed * (0.8 + gauss(slips.uneven)); };
    if (model == "peaks" || model == "intervals") {
        std::string text = model == "peaks" ? "Bounce,Peak height (m)\n" : "Bounce,Interval (s)\n";
        for (int trial = 0; trial < repeats; ++trial) {
            double speed = std::sqrt(2 * g * 1.5);
            double late = gauss(slips.setting); // here of an impact's time
            for (int bounce = 0; bounce < 7; ++bounce, speed = bounced(speed)) {
                const double before = std::exchange(late, gauss(slips.setting));
                const double value =
                    model == "peaks" ? speed * speed / (2 * g) : 2 * speed / g + late - before;
                text += fmt::format("{},{:.4f}\n", bounce, value + gauss(slips.reading));
            }
        }
        return text;
    }
    std::string text =
        model == "rebounds" ? "Drop height (m),Rebound height (m)\n" : "Drop height (m),Time (s)\n";
    for (const double height : {0.4, 0.6, 0.8, 1.0, 1.2}) {
        const double speed = std::sqrt(2 * g * (height + gauss(slips.setting)));
        for (int trial = 0; trial < repeats; ++trial) {
            const double up = bounced(speed);
            const double value = model == "rebounds"  ? up * up / (2 * g)
                                 : model == "flights" ? 2 * up / g
                                                      : speed / g;
            text += fmt::format("{},{:.4f}\n", height, value + gauss(slips.reading));
        }
    }
    return text;
}

/// What a phone on the spring feels, from the second differences of its stepped motion.
std::string accelerometerLog(const RealSpring& spring, double gravity, double handling = 0) {
    constexpr double rate = 100;
    std::mt19937 random(2);
    std::normal_distribution noise(0.0, 0.03);
    const std::vector<Point> path = spring.film(rate, 12);
    std::string text = "Time (s),Acceleration x (m/s^2),Acceleration y (m/s^2),Acceleration z (m/s^2),"
                       "Absolute acceleration (m/s^2)\n";
    const int held = handling > 0 ? 250 : 0;
    for (int i = 1 - held; i + 1 < std::ssize(path) + held; ++i) {
        const double t = i / rate;
        const bool free = i > 0 && i + 1 < std::ssize(path);
        const double jolt = t < -1 || t > 11.9 ? handling * std::sin(17 * t) * std::sin(2.3 * t) : 0;
        const double x = 0.3 * std::sin(4 * t) + jolt + noise(random);
        const double y = noise(random);
        const double z = gravity + noise(random) +
                         (free ? (path[i - 1].y - 2 * path[i].y + path[i + 1].y) * rate * rate : jolt);
        text += fmt::format("{:.2f},{:.4f},{:.4f},{:.4f},{:.4f}\n", t + 3, x, y, z, std::hypot(x, y, z));
    }
    return text;
}

} // namespace

/// Tables that are kept by hand, and those of phyphox.
class HandTablesTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachLayout_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("model");
        QTest::addColumn<int>("points");
        const auto add = [](const char* name, const std::string& text, const char* model, int points) {
            QTest::newRow(name) << QString::fromStdString(text) << model << points;
        };
        add("repeats in rows", tableIn("drop-and-rebound.csv"), "rebounds", 15);
        const std::string trials = "40,26,26,25,25.7\n60,38,38.5,39,38.5\n80,51,50.5,52,51.2\n";
        add("trials and mean",
            "Drop height (cm),Trial 1 (cm),Trial 2 (cm),Trial 3 (cm),Average (cm)\n" + trials, "rebounds", 9);
        add("a mean by its values", "Drop height (cm),Trial 1,Trial 2,Trial 3,Schnitt\n" + trials, "rebounds",
            9);
        add("merged headers", "Drop height (cm),Rebound (cm),,,\n,Trial 1,Trial 2,Trial 3,Mean\n" + trials,
            "rebounds", 9);
        add("only the mean", "Drop (cm),Mean rebound (cm),Error (cm),e\n50,32,1,0.8\n100,64,1,0.8\n",
            "rebounds", 2);
        add("merged drops, two units",
            "Drop (m),Trial,Rebound (cm)\n0.5,1,32\n,2,32.5\n,3,31.5\n1,1,64\n,2,63\n,3,65\n", "rebounds", 6);
        add("sideways", "Fallhöhe in cm;40;60;80;100\nSprunghöhe in cm;25,5;38,5;51;64\n", "rebounds", 4);
        add("no units", "Drop\tRebound\n40\t26\n60\t38\n80\t51\n", "rebounds", 3);
        add("bounces across", "Drop height (cm),Bounce 1 (cm),Bounce 2 (cm)\n100,64,41\n150,96,62\n",
            "rebounds", 4);
        add("repeats across", "Drop height (cm),Bounce 1 (cm),Bounce 2 (cm)\n100,64,63\n150,96,97\n",
            "rebounds", 4);
        add("repeats across, without units",
            "Drop (cm),Bounce 1,Bounce 2,Bounce 3\n100,64,63,65\n50,32,32.5,31.5\n", "rebounds", 6);
        add("bounces down", "Drop height (cm),Bounce,Height (cm)\n100,1,64\n100,2,41\n100,3,26\n", "rebounds",
            3);
        add("a slip of the pen", "Height (cm),Bounce height (cm)\n40,26\n60,38\n80,5.1\n100,64\n120,77\n",
            "rebounds", 4);
        const std::string drops = "Drop height (cm),Rebound height (cm)";
        add("one header over whole numbers", drops + ",,\n50,32,31,33\n100,64,63,65\n", "rebounds", 6);
        add("numbered under one header", drops + ",,\n,1,2,Mean\n50,32,31.8,31.9\n100,64,64.4,64.2\n",
            "rebounds", 4);
        add("means between", drops + "\n50,31.5\n,32.5\nMean,32\nSD,0.7\n100,63.5\n,64.5\nMean,64\n",
            "rebounds", 4);
        add("a spread below", drops + "\n50,32\n75,48\n100,64\n2 SD,0.8\n", "rebounds", 3);
        add("rows that are means", drops + ",Notes\n50,32,mean of 3\n75,48,3 trial avg\n100,64\n", "rebounds",
            3);
        add("notes at the side", drops + ",,Mass (g),58\n50,32,,Size (cm),6.7\n75,48\n100,64\n", "rebounds",
            3);
        add("with errors", drops + "\n50,32 ± 0.5\n75,48±0.5\n100,64 ± 0.5 cm\n", "rebounds", 3);
        add("unknown words", "Wysokość (cm);Odbicie (cm)\n50;32\n75;48\n100;64\n", "rebounds", 3);
        add("drops as headers", "Trial,50 cm,100 cm\n1,32,64\n2,31.5,65\n3,32.5,63\nMean,32,64\n", "rebounds",
            6);
        add("bounces in words",
            "Drop height (cm),First bounce (cm),Second bounce (cm)\n100,64,41\n150,96,62\n", "rebounds", 4);
        add("bounces without a drop",
            "Trial,Bounce 1 (cm),Bounce 2 (cm),Bounce 3 (cm)\n1,100,64,41\n2,101,65,41.5\n3,99,63,40.5\n",
            "rebounds", 6);
        add("peaks in words", "Bounce,Height (cm)\nStart,100\n1st,64\nBounce 2,41\n3.,26.2\n", "peaks", 4);
        add("later flights down",
            "Drop (m),Bounce,Time between bounces (s)\n0.5,1,0.511\n0.5,2,0.409\n1,1,0.722\n1,2,0.578\n",
            "flights", 2);
        add("later flights across",
            "Drop (m),Interval 1 (s),Interval 2 (s)\n0.5,0.511,0.409\n1,0.722,0.578\n", "flights", 2);
        add("a stopwatch", "Drop (m),Time between bounces\n0.5,00:00.51\n1,00:00.72\n1.5,00:00.89\n",
            "flights", 3);
        add("impacts in sentences",
            "Bounce 1 at 1000 ms\nBounce 2 at 1800 ms\nBounce 3 at 2440 ms\nBounce 4 at 2952 ms\n", "impacts",
            4);
        add("peaks", tableIn("peak-by-bounce.csv"), "peaks", 7);
        add("peaks in trials",
            "Bounce,Trial 1 (cm),Trial 2 (cm),Mean (cm)\n0,100,100,100\n1,64,65,64.5\n2,41,41,41\n3,26,,26\n",
            "peaks", 7);
        add("peaks by time", "t (s),Peak height (m)\n0,1\n0.8,0.64\n1.45,0.41\n1.97,0.26\n", "peaks", 4);
        add("flights", "Drop height (m),Flight time (ms)\n0.5,511\n1,722\n1.5,885\n", "flights", 3);
        add("intervals", "Bounce,Flight time (s)\n1,0.8\n2,0.64\n3,0.51\n4,0.41\n", "impacts", 5);
        add("phyphox, as exported",
            "Bounce 0 (s),Height 0 (m),Bounce 1 (s),Height 1 (m),Energy 1,Bounce 2 (s),Height 2 (m),Energy 2,"
            "Bounce 3 (s),Height 3 (m),Energy 3,Bounce 4 (s),Height 4 (m),Energy 4\n"
            "1.0E0,1.226E0,1.8E0,7.848E-1,NaN,2.44E0,5.02E-1,6.4E-1,2.952E0,3.2E-1,4.1E-1,0.0E0,0.0E0,0."
            "0E0\n",
            "impacts", 4);
        add("phyphox, as shown",
            "Height 0\t122.6 cm\nHeight 1\t78.48 cm\nTime 1\t0.800 s\nHeight 2\t50.2 cm\nTime 2\t0.640 s\n",
            "impacts", 3);
        add("phyphox, in columns", "Height (m),Time (s)\n0.7848,0.8\n0.502,0.64\n0.321,0.512\n", "impacts",
            4);
    }

    void readsEachLayout() {
        QFETCH(QString, text);
        QFETCH(QString, model);
        QFETCH(int, points);
        QVERIFY2(refusalOf(text.toStdString()).startsWith("fitted"),
                 qPrintable(refusalOf(text.toStdString())));
        const FitResult fit = fitTable(text.toStdString());
        QCOMPARE(QString::fromStdString(fit.model), model);
        QCOMPARE(static_cast<int>(fit.usedCount()), points);
        VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 0.005);
    }

    void asksOrRefuses_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const std::string& text, const char* cause) {
            QTest::newRow(name) << QString::fromStdString(text) << cause;
        };
        const auto headless = [](const std::string& text) { return text.substr(text.find('\n') + 1); };
        const std::string falls = "0.5,0.32\n1,0.45\n1.5,0.55\n";
        add("some time", "Drop height (m),Time (s)\n" + falls, "--model flights|falls");
        add("a flight as long as the fall", "Drop height (m),Flight time (s)\n" + falls,
            "--model flights|falls");
        add("some height and time", "Height (m),Time (s)\n" + falls, "--model flights|falls");
        add("an interval", "Height (m),Time interval (s)\n" + falls, "--model flights|falls");
        add("a fall timed late", "Drop height (m),Time of flight (s)\n0.5,0.45\n1,0.58\n1.5,0.68\n",
            "--model flights|falls");
        add("a later flight", "Drop height (m),Time between 2nd and 3rd bounce (s)\n" + falls,
            "of later impacts");
        add("a slip among few", "Drop (cm),Rebound (cm)\n40,25.5\n60,3.85\n80,51\n100,64.5\n",
            "least of all 0.0385 m");
        add("flights without a unit", "Drop height,Time between bounces (s)\n" + falls, "--height_unit");
        add("flights without headers", headless(tableIn("drop-and-flight-time.csv")),
            "--model rebounds|flights");
        add("rebounds without headers", headless(tableIn("drop-and-rebound.csv")),
            "--model rebounds|flights");
        add("peaks without headers", headless(tableIn("peak-by-bounce.csv")), "--model peaks");
        add("intervals without headers", "0.8\n0.64\n0.512\n0.41\n", "--model intervals");
        const std::string balls = "40,22,30\n60,33,45\n80,44,61\n";
        add("two balls", "Drop height (cm),Tennis (cm),Golf (cm)\n" + balls, "--height_column");
        add("two balls as trials", "Drop height (cm),Trial 1 (cm),Trial 2 (cm)\n" + balls,
            "differ too steadily");
        add("two balls in rows", "Ball,Drop (cm),Rebound (cm)\nold,100,55\nold,100,56\nnew,100,58\n",
            "differ in \"Ball\"");
        add("swapped", "Rebound (cm),Drop (cm)\n40,26\n60,38\n", "--drop_column");
        add("too long", "Drop (m),Time between bounces (s)\n0.5,2.9\n1,4.1\n", "too long for one flight");
        add("a word", "Drop (cm),Rebound (cm)\n40,26\n60,oops\n80,51\n", "line 3, column 2");
        add("Tracker's commas",
            "mass "
            "A\nt,x,y\n0,000000E0,1,234E-1,1,2E0\n3,3333E-2,1,234E-1,1,19E0\n6,6667E-2,1,234E-1,1,17E0\n",
            "both the separator and the decimal mark");
    }

    void asksOrRefuses() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const QString refusal = refusalOf(text.toStdString());
        QVERIFY2(refusal.contains(cause), qPrintable(refusal));
    }

    void warnsOfWhatCouldSpoilTheValue() {
        for (const auto& [text, doubt] :
             {std::pair{"Drop (cm),Rebound\n50,0.32\n100,0.64\n150,0.96\n", "under a tenth"},
              {"Drop (cm),Rebound (cm)\n50,28\n100,56\nBasketball\n50,32\n100,64\n",
               "Line 4 may start another"},
              {"Kind,Drop (cm),Rebound (cm)\nold,50,28\nold,100,56\nnew,50,32\nnew,100,64\n",
               "differ in \"Kind\""},
              {"Peak height (cm)\n100\n64\n41\n26\n", "taken for the release"}}) {
            const Remark first = fitTable(text).remarks.front();
            QVERIFY2(first.warning && first.text.find(doubt) != std::string::npos, text);
        }
    }

    void plainHeadersGiveTheirQuantities() {
        VERIFY_NEAR(
            fitTable("Height (m),Fall time (s)\n0.5,0.3193\n1,0.4515\n1.5,0.553\n").estimate("gravity").value,
            9.81, 0.005);
        VERIFY_NEAR(fitTable("Rebound height (cm)\n96\n61.4\n39.3\n25.2\n").estimate("height").value, 1.5,
                    0.005);
        // Drops from the highest down, of a ball so lively that they could be the tops of its flights.
        VERIFY_NEAR(fitTable("Height (m),Time between bounces (s)\n1,0.876\n0.8,0.783\n0.6,0.679\n")
                        .estimate("restitution")
                        .value,
                    0.97, 0.002);
    }

    void theOptionThatIsNamedDecides() {
        for (const auto& [file, model, truth] : {std::tuple{"drop-and-flight-time.csv", "flights", 0.85},
                                                 {"drop-and-rebound.csv", "rebounds", 0.8},
                                                 {"peak-by-bounce.csv", "peaks", 0.8}}) {
            const std::string text = tableIn(file);
            const FitResult fit =
                fitTable(text.substr(text.find('\n') + 1), {{"model", model}, {"height_unit", "cm"}});
            VERIFY_NEAR(fit.estimate("restitution").value, truth, 0.005);
        }
        const FitResult golf =
            fitTable("Drop (cm),Tennis (cm),Golf (cm)\n50,28,40.5\n100,56,81\n", {{"height_column", "Golf"}});
        VERIFY_NEAR(golf.estimate("restitution").value, 0.9, 1e-9);
        // Read at the top of a ball of 10 cm.
        const FitResult top = fitTable("Drop (cm),Rebound (cm)\n60,42\n110,74\n", {{"floor", "0.1"}});
        VERIFY_NEAR(top.estimate("restitution").value, 0.8, 1e-9);
    }

    void repeatsFromOneHeightGiveStudentsInterval() {
        // Restitutions of 0.78 to 0.82 have a standard deviation of √(0.001/4), and t(4) is 2.776.
        const FitResult fit =
            fitTable("Drop (m),Rebound (m)\n1,0.6084\n1,0.6241\n1,0.64\n1,0.6561\n1,0.6724\n");
        VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 1e-9);
        VERIFY_NEAR(1.96 * fit.estimate("restitution").error.value(), 2.776 * std::sqrt(0.001 / 4 / 5), 1e-5);
        // Equal readings are still rounded to the centimetre: 0.01/√12 m, over 2e.
        const FitResult equal = fitTable("Drop (cm),Rebound (cm)\n100,64\n100,64\n100,64\n");
        VERIFY_NEAR(equal.estimate("restitution").error.value(), 0.01 / std::sqrt(12) / 1.6, 1e-6);
        QVERIFY(!fitTable("Drop (cm),Rebound (cm)\n100,64\n").estimate("restitution").error);
    }

    void errorsHoldTheTruth_data() {
        QTest::addColumn<int>("repeats");
        QTest::addColumn<double>("reading");
        QTest::addColumn<double>("uneven");
        QTest::addColumn<double>("setting");
        for (const char* model : {"rebounds", "flights", "peaks"}) {
            for (const int repeats : {1, 3}) {
                QTest::addRow("%s ×%d misread", model, repeats) << repeats << 0.005 << 0.0 << 0.0;
                QTest::addRow("%s ×%d uneven", model, repeats) << repeats << 0.0 << 0.01 << 0.0;
                QTest::addRow("%s ×%d both", model, repeats) << repeats << 0.005 << 0.005 << 0.0;
            }
        }
        QTest::newRow("rebounds ×3 set wrongly") << 3 << 0.003 << 0.0 << 0.01;
        QTest::newRow("falls ×3 misread") << 3 << 0.01 << 0.0 << 0.0;
        QTest::newRow("intervals ×1 mistimed impacts") << 1 << 0.0 << 0.0 << 0.002;
        QTest::newRow("intervals ×1 misread") << 1 << 0.003 << 0.0 << 0.0;
    }

    void errorsHoldTheTruth() {
        QFETCH(int, repeats);
        QFETCH(double, reading);
        QFETCH(double, uneven);
        QFETCH(double, setting);
        const std::string model = QString(QTest::currentDataTag()).section(' ', 0, 0).toStdString();
        const int tables = repeats == 1 ? 600 : 200;
        std::mt19937 random(7);
        int held = 0;
        int heldClosely = 0;
        int heightsHeld = 0;
        for (int i = 0; i < tables; ++i) {
            const FitResult fit =
                fitTable(simulated(model, repeats, {reading, uneven, setting}, random), {{"model", model}});
            const auto errorsOff = [&](const char* key, double truth) {
                return std::abs(fit.estimate(key).value - truth) / fit.estimate(key).error.value();
            };
            const double off =
                model == "falls" ? errorsOff("gravity", RealBall::gravity) : errorsOff("restitution", 0.8);
            // The peaks of one drop are too few to tell, and then a note gives the error for uneven bounces.
            const auto note = std::ranges::find_if(fit.remarks, [](const Remark& remark) {
                return remark.text.starts_with("These peaks cannot tell");
            });
            const double noted = note == fit.remarks.end() || repeats > 1
                                     ? 0
                                     : QString::fromStdString(note->text).section(' ', -1).toDouble();
            held += off < 1.96 || std::abs(fit.estimate("restitution").value - 0.8) < 1.96 * noted ? 1 : 0;
            heldClosely += off < 0.5 ? 1 : 0;
            heightsHeld += model != "peaks" || errorsOff("height", 1.5) < 1.96 ? 1 : 0;
        }
        qInfo("%d, %d and %d of %d", held, heldClosely, heightsHeld, tables);
        // Of 200, 95% is 190 ± 3. Were the errors twice too wide, 68% would lie within half of one.
        QVERIFY(held >= 0.9 * tables && heightsHeld >= 0.9 * tables);
        // One drop's seven values cannot show that its bounces are perfectly even, so their errors allow for
        // worse.
        const bool isOneEvenDrop = repeats == 1 && uneven == 0 && (model == "peaks" || model == "intervals");
        QVERIFY(heldClosely < 0.68 * tables || isOneEvenDrop);
    }

    void findsARestitutionThatFallsWithSpeed() {
        const RealBall ball{.restitution = 0.95, .slope = -0.03};
        std::mt19937 random(1);
        const std::vector<double> times = ball.drop(10, 8, random).second;
        std::string peaks = "Bounce,Height (m)\n0,1.5\n";
        std::string flights = "Drop (m),Time between impacts (s)\n";
        for (std::size_t n = 1; n < 9; ++n) {
            peaks +=
                fmt::format("{},{:.4f}\n", n, RealBall::gravity * std::pow(times[n] - times[n - 1], 2) / 8);
            RealBall other = ball;
            other.height = 0.25 * static_cast<double>(n);
            const std::vector<double> impacts = other.drop(10, 3, random).second;
            flights += fmt::format("{},{:.4f}\n", other.height, impacts[1] - impacts[0]);
        }
        for (const std::string& text : {peaks, flights}) {
            const FitResult fit = fitTable(text);
            VERIFY_NEAR(fit.estimate("restitution_slope").value, ball.slope, 0.001);
            VERIFY_NEAR(fit.estimate("restitution").value,
                        ball.restitutionAt(fit.estimate("reference_speed").value), 0.001);
            for (const OwnBounce& bounce : fit.bounces) {
                VERIFY_NEAR(bounce.restitution, ball.restitutionAt(bounce.speed), 0.001);
            }
            QVERIFY(fitTable(text, {{"restitution", "constant"}}).remarks.front().warning);
        }
    }

    void theFittedScenarioBouncesAsMeasured() {
        for (const auto& [file, release, rebound] :
             {std::tuple{"peak-by-bounce.csv", 1.504, 0.968},
              {"drop-and-rebound.csv", 1.2, 0.775},
              {"drop-and-flight-time.csv", 1.2, 9.81 * 0.84 * 0.84 / 8}}) {
            Scenario scenario = newScenario(modelNamed("bowl"));
            scenario.attachment = readMeasurement(file, tableIn(file), Parameters(readingOptions()));
            scenario =
                parseScenario(scenarioText(fittedScenario(scenario, fitTable(tableIn(file)))), "saved");
            QCOMPARE(measurementOf(scenario)->text, tableIn(file));
            const auto simulation = scenario.model->start(scenario.parameters);
            VERIFY_NEAR(simulation->sample(0).state[0], release, 0.01);
            runTo(*simulation, std::sqrt(2 * release / 9.81) + std::sqrt(2 * rebound / 9.81));
            VERIFY_NEAR(simulation->sample(0).state[0], rebound, 0.01);
        }
        const DataTable residuals = residualTable(fitTable(tableIn("drop-and-rebound.csv")));
        QCOMPARE(residuals.headers.front(), "drop_height");
        VERIFY_NEAR(residuals.columns[3].front(), 0.26 - 0.64 * 0.4, 0.002);
    }

    void aPhoneOnASpringGivesItsFrequencyAndDamping() {
        const RealSpring spring{.stretch = 0.04};
        for (const auto& [gravity, handling] : {std::pair{0.0, 0.0}, {9.81, 0.0}, {0.0, 1.0}, {9.81, 8.0}}) {
            const FitResult fit = fitTable(accelerometerLog(spring, gravity, handling));
            VERIFY_NEAR(fit.estimate("frequency").value, spring.frequency(), 3e-4);
            VERIFY_NEAR(fit.estimate("damping").value, spring.damping, 0.003);
            QCOMPARE(fit.heightUnit, "m/s²");
            QVERIFY(!fit.estimate("rest_height").known);
        }
        const std::string log = accelerometerLog(spring, 0);
        const Scenario scenario = fittedScenario(newScenario(modelNamed("bowl")), fitTable(log));
        const double rest = -9.81 / spring.squared();
        VERIFY_NEAR(std::abs(scenario.parameters.number("height") - rest), spring.stretch, 0.001);
        QVERIFY(refusalOf(log, {{"height_column", "5"}}).contains("twice as often"));
        QVERIFY(refusalOf(log, {{"model", "floor"}}).contains("--model spring"));
    }
};

QTEST_GUILESS_MAIN(HandTablesTest)
#include "hand_tables_test.moc"
