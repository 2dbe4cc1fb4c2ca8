#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"
#include "core/systems/catalogue.h"
#include "tests/core/measure/apparatus.h"
#include "tests/core/measure/drops.h"
#include "tests/support/checks.h"

#include <fmt/format.h>

#include <map>
#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

std::shared_ptr<const Measurement> measured(const std::vector<Point>& points, const char* model = "auto") {
    std::string text = "t,y\n";
    for (const Point point : points) {
        text += fmt::format("{:.5f},{:.6f}\n", point.x, point.y);
    }
    return readMeasurement("data", text, Parameters(readingOptions()).with("model", std::string(model)));
}

FitResult fitOf(const std::vector<Point>& points, const char* model = "auto") {
    return fitReadings(measured(points, model)->readings, Parameters(fitOptions()));
}

std::string warnings(const FitResult& fit) {
    std::string all;
    for (const Remark& remark : fit.remarks) {
        all += remark.warning ? remark.text + ". " : "";
    }
    return all;
}

/// The warnings, or the reason for a refusal.
QString complaint(const std::function<FitResult()>& fit) {
    try {
        return QString::fromStdString(warnings(fit()));
    } catch (const InputError& error) {
        return error.what();
    }
}

double missInErrors(const FitResult& fit, const char* key, double truth) {
    return std::abs(fit.estimate(key).value - truth) / fit.estimate(key).error.value();
}

/// The root mean square by which the fitted scenario's simulation misses the points, as the chart shows them.
double simulationMiss(const std::shared_ptr<const Measurement>& measurement) {
    Scenario start = newScenario(modelNamed("bowl"));
    start.attachment = measurement;
    const Scenario scenario = parseScenario(
        scenarioText(fittedScenario(start, fitReadings(measurement->readings, start.fit))), "saved");
    const auto simulation = scenario.model->start(scenario.parameters);
    double squares = 0;
    double count = 0;
    for (const Point point : measurementOf(scenario)->readings.points) {
        if (const double t = point.x - scenario.fit.number("time_origin"); t >= 0) {
            runTo(*simulation, t);
            squares +=
                std::pow(simulation->sample(0).state[0] + scenario.fit.number("height_origin") - point.y, 2);
            ++count;
        }
    }
    return std::sqrt(squares / count);
}

} // namespace

class FitTest : public QObject {
    Q_OBJECT

    std::mt19937 random_;

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

    Drop anyDrop(Interval restitution, Interval height) {
        Drop drop{.restitution = between(restitution.low, restitution.high),
                  .height = between(height.low, height.high),
                  .release = between(0, 1),
                  .floor = between(-0.5, 0.5)};
        const double bouncing = drop.fallTime() * (1 + drop.restitution) / (1 - drop.restitution);
        drop.duration = drop.release + std::min(bouncing + between(0, 2), between(5, 10));
        return drop;
    }

    void spoil(const QString& flaw, Drop& drop, std::vector<Point>& points) {
        const auto anywhere = [&] { return 1 + random_() % (points.size() - 8); };
        if (flaw == "mid-flight") {
            drop.release = -between(0.1, 1.8) * drop.fallTime();
        } else if (flaw == "lifted") {
            drop.release += 1.5;
            drop.duration += 1.5;
        } else if (flaw == "long wait and rest") {
            drop.release += 10;
            drop.duration += 30;
        }
        points = drop.film(random_);
        for (int i = 0; i < 5; ++i) {
            const std::size_t at = anywhere();
            if (flaw == "outliers") {
                points[at].y = drop.floor + between(-1, 2) * drop.height;
            } else if (flaw == "repeated frames") {
                points[at] = {points[at - i % 2].x, points[at - 1].y};
            } else if (flaw == "gaps" && i < 3) {
                points.erase(points.begin() + at, points.begin() + at + 6);
            }
        }
        for (Point& point : points) {
            point.y -= flaw == "lifted" ? drop.height * std::clamp(1.2 - point.x, 0.0, 1.0) : 0;
        }
    }

private slots:
    void init() { random_.seed(2024); }

    void recoversClassroomDrops_data() {
        QTest::addColumn<QString>("flaw");
        for (const char* flaw :
             {"none", "outliers", "repeated frames", "gaps", "mid-flight", "lifted", "long wait and rest"}) {
            QTest::newRow(flaw) << flaw;
        }
    }

    void recoversClassroomDrops() {
        QFETCH(QString, flaw);
        double worstRestitution = 0;
        double worstGravity = 0;
        for (int i = 0; i < 40; ++i) {
            Drop drop = anyDrop({0.6, 0.95}, {1, 5});
            std::vector<Point> points;
            spoil(flaw, drop, points);
            const FitResult fit = fitOf(points);
            worstRestitution =
                std::max(worstRestitution, std::abs(fit.estimate("restitution").value - drop.restitution));
            worstGravity = std::max(worstGravity, std::abs(fit.estimate("gravity").value / drop.gravity - 1));
            VERIFY_NO_FAULT(warnings(fit));
        }
        qInfo("worst misses: restitution %.4f, gravity %.2f%%", worstRestitution, 100 * worstGravity);
        QVERIFY(worstRestitution < 0.01);
        QVERIFY(worstGravity < 0.01);
    }

    /// A low, dead ball is in the air for a dozen frames, which cannot give gravity to 1%. The errors must
    /// say so.
    void standardErrorsAreHonest() {
        constexpr int trials = 500;
        std::map<std::string, std::array<double, 2>> covered;
        int onTarget = 0;
        for (int i = 0; i < trials; ++i) {
            const Drop drop = anyDrop({0.3, 0.95}, {0.3, 5});
            const FitResult fit = fitOf(drop.film(random_));
            for (const auto& [key, truth] : {std::pair{"restitution", drop.restitution},
                                             {"gravity", drop.gravity},
                                             {"height", drop.height},
                                             {"time_offset", drop.release},
                                             {"floor", drop.floor}}) {
                const double miss = missInErrors(fit, key, truth);
                QVERIFY2(miss < 5, fmt::format("{} in trial {} misses by {} errors", key, i, miss).c_str());
                covered[key][0] += miss < 1 ? 1.0 / trials : 0;
                covered[key][1] += miss < 2 ? 1.0 / trials : 0;
            }
            onTarget += std::abs(fit.estimate("restitution").value - drop.restitution) < 0.01 &&
                        std::abs(fit.estimate("gravity").value / drop.gravity - 1) < 0.01;
        }
        qInfo("%d of %d within 0.01 and 1%%", onTarget, trials);
        for (const auto& [key, shares] : covered) {
            qInfo("%s: %.3f within one error, %.3f within two", key.c_str(), shares[0], shares[1]);
            VERIFY_NEAR(shares[0], 0.683, 0.063); // three binomial deviations
            VERIFY_NEAR(shares[1], 0.954, 0.029);
        }
        QVERIFY(onTarget >= 0.95 * trials);
    }

    void isExactWithoutNoise() {
        for (const double restitution : {0.3, 0.7, 0.95, 1.0}) {
            const FitResult fit =
                fitOf(Drop{.restitution = restitution, .frameRate = 100, .noise = 0}.film(random_));
            VERIFY_NEAR(fit.estimate("restitution").value, restitution, 1e-5);
            VERIFY_NEAR(fit.estimate("gravity").value, 9.81, 1e-4);
            VERIFY_NO_FAULT(warnings(fit));
        }
    }

    void findsDrag() {
        std::vector<Point> points;
        double y = 2;
        double v = 0;
        for (int step = 0; step < 400000; ++step) {
            if (step % 2000 == 0) {
                points.push_back({step * 1e-5, y + std::normal_distribution(0.0, 0.003)(random_)});
            }
            v -= (9.81 + 0.11 * v * std::abs(v)) * 1e-5;
            y += v * 1e-5;
            v *= y < 0 && v < 0 ? -0.88 : 1;
        }
        const FitResult fit = fitOf(points);
        VERIFY_NEAR(fit.estimate("drag").value, 0.11, 0.005);
        VERIFY_NEAR(fit.estimate("restitution").value, 0.88, 0.003);
        VERIFY_NEAR(fit.estimate("gravity").value, 9.81, 0.05);
        QVERIFY(simulationMiss(measured(points)) < 0.004);
        QVERIFY(!warnings(fitReadings(measured(points)->readings,
                                      Parameters(fitOptions()).with("drag", std::string("off"))))
                     .empty());
    }

    void keepsAGivenFloor() {
        const auto data = measured(Drop{.floor = 0.03}.film(random_));
        const FitResult fit = fitReadings(data->readings, Parameters(fitOptions()).with("floor", 0.03));
        QCOMPARE(fit.estimate("floor").value, 0.03);
        QVERIFY(!fit.estimate("floor").error);
        VERIFY_NEAR(fit.estimate("height").value, 1.5, 0.005);
    }

    void theFittedScenarioRunsThroughThePoints() {
        for (const double release : {0.5, -0.2, -0.7}) {
            QVERIFY(simulationMiss(measured(Drop{.release = release, .floor = 0.2}.film(random_))) < 0.0065);
        }
    }

    void fitsSprings() {
        int covered = 0;
        for (int i = 0; i < 60; ++i) {
            const double frequency = between(0.4, 4);
            const double damping = between(0.02, 1.5) * frequency;
            const double amplitude = between(0.08, 0.3) * (i % 2 == 0 ? 1 : -1);
            const double release = between(-1, 1.5) / frequency;
            const double rate = 2 * std::numbers::pi * frequency;
            std::vector<Point> points;
            for (int frame = 0; frame < 300; ++frame) {
                const double s = std::max(frame / 30.0 - release, 0.0);
                const double swing = std::exp(-damping * s / 2) *
                                     (std::cos(rate * s) + damping / (2 * rate) * std::sin(rate * s));
                points.push_back(
                    {frame / 30.0, 0.7 + amplitude * swing + std::normal_distribution(0.0, 0.003)(random_)});
            }
            const FitResult fit = fitOf(points, "spring");
            VERIFY_NEAR(fit.estimate("frequency").value / frequency, 1, 0.02);
            QVERIFY(missInErrors(fit, "damping", damping) < 4.5);
            covered += missInErrors(fit, "frequency", frequency) < 2;
            if (i < 4) {
                QVERIFY(simulationMiss(measured(points, "spring")) < 0.004);
                QVERIFY2(!complaint([&] { return fitOf(points); }).isEmpty(), "a spring passed for a ball");
            }
        }
        QVERIFY(covered >= 52);
    }

    void fitsAnOverdampedSpring() {
        std::vector<Point> points;
        for (int frame = 0; frame < 200; ++frame) {
            const double t = frame / 50.0;
            points.push_back({t, 0.25 * std::exp(-2 * t) - 0.05 * std::exp(-10 * t)});
        }
        const FitResult fit = fitOf(points, "spring");
        QCOMPARE(fit.estimate("frequency").value, 0);
        VERIFY_NEAR(fit.estimate("damping").value, 12, 0.02);
    }

    void fitsImpactsWithMissedBounces() {
        int covered = 0;
        for (int i = 0; i < 100; ++i) {
            const Drop drop = anyDrop({0.65, 0.95}, {0.5, 2});
            std::string text;
            double t = drop.release + drop.fallTime();
            for (int bounce = 0; bounce < 9; ++bounce) {
                text += bounce == 1 + i % 8
                            ? ""
                            : fmt::format("{:.5f}\n", t + std::normal_distribution(0.0, 0.001)(random_));
                t += 2 * drop.fallTime() * std::pow(drop.restitution, bounce + 1);
            }
            const FitResult fit = fitTable(text);
            VERIFY_NEAR(fit.estimate("restitution").value, drop.restitution, 0.003);
            VERIFY_NEAR(fit.estimate("height").value / drop.height, 1, 0.02);
            covered += missInErrors(fit, "height", drop.height) < 1.96;
        }
        QVERIFY(covered >= 88);
    }

    void leavesOutAnEcho() {
        const FitResult fit = fitTable("1\n1.8\n1.83\n2.44\n2.952\n3.3616\n");
        VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 1e-6);
        QVERIFY(!fit.points[2].used);
    }

    void stopsWhereTheBallIsCaught() {
        for (const double lift : {0.0, 1.0}) {
            const Drop drop{.duration = 5};
            std::vector<Point> points = drop.film(random_);
            for (Point& point : points) {
                point.y += point.x > 2.9 ? drop.at(2.9) - drop.at(point.x) + lift * (point.x - 2.9) : 0;
            }
            const FitResult fit = fitOf(points);
            VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 0.003);
            VERIFY_NEAR(fit.estimate("gravity").value, 9.81, 0.09);
            QVERIFY(!fit.points.back().used);
        }
    }

    void readsPhyphoxZerosAsMissed() {
        // A fall of 0.5 s and e = 0.8: flights of 0.8, 0.64, 0.512 and 0.4096 s.
        const FitResult fit =
            fitTable("\"Bounce 0 (s)\",\"Height 0 (m)\",\"Bounce 1 (s)\",\"Energy 1\",\"Bounce 2 "
                     "(s)\",\"Bounce 3 (s)\","
                     "\"Bounce 4 (s)\",\"Bounce 5 (s)\"\n0E0,NaN,2.8E0,1E2,3.44E0,0E0,4.3616E0,0E0\n");
        VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 1e-6);
        VERIFY_NEAR(fit.estimate("height").value, 9.81 / 8, 1e-5);
    }

    void saysWhenTheResultIsNotToBeTrusted() {
        const auto about = [](const std::vector<Point>& points) {
            return complaint([&] { return fitOf(points); });
        };
        QVERIFY(
            about(Drop{.height = 600, .gravity = 4000, .noise = 1}.film(random_)).contains("may be pixels"));
        QVERIFY(about(Drop{.gravity = 2.45, .duration = 8}.film(random_)).contains("frame rate"));
        QVERIFY(!about(Drop{.duration = 0.8}.film(random_)).isEmpty());
        QVERIFY(!complaint([] { return fitTable("1\n2.1\n2.5\n4.4\n4.5\n6.9\n"); }).isEmpty());
        for (int i = 0; i < 10; ++i) {
            QVERIFY(!about(Drop{.height = 1e-9, .noise = 0.3}.film(random_)).isEmpty());
        }
    }
};

QTEST_GUILESS_MAIN(FitTest)
#include "fit_test.moc"
