// Pixels that get their scale from something known, and gravity that betrays slow motion.

#include "core/format/scenario_file.h"
#include "core/measure/found_tables.h"
#include "core/measure/scaling.h"
#include "core/systems/catalogue.h"
#include "tests/core/measure/drops.h"
#include "tests/support/checks.h"

#include <map>
#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr double pixelsInMetre = 620;
constexpr double ballSize = 0.067;

Parameters reading() {
    return Parameters(readingOptions()).with("height_column", std::string("3"));
}

Parameters fitting() {
    return Parameters(fitOptions());
}

Parameters byGravity() {
    return fitting().with("scale", std::string("gravity"));
}

/// As a film gives it: y down, with the stamps `slowness` times too far apart, and a diameter good to 2%.
std::shared_ptr<const Measurement> filmed(const Drop& drop, std::mt19937& random, double slowness = 1,
                                          const Parameters& options = reading()) {
    FilmTrack track;
    for (const Point point : drop.film(random)) {
        track.push_back({point.x * slowness, {300, 1000 - point.y * pixelsInMetre}, {}});
    }
    const double width = ballSize * pixelsInMetre;
    return readMeasurement("drop.mp4", trackText(track), options,
                           {.kind = Source::Kind::Film,
                            .ballPixels = width * (1 + 0.02 * std::normal_distribution()(random)),
                            .ballPixelsError = 0.02 * width});
}

QString warningsOf(const FitResult& fit) {
    std::string all;
    for (const Remark& remark : fit.remarks) {
        all += remark.warning ? remark.text + "\n" : "";
    }
    return QString::fromStdString(all);
}

} // namespace

class ScaleTest : public QObject {
    Q_OBJECT

    std::mt19937 random_;

private slots:
    void init() { random_.seed(7); }

    void restitutionNeedsNoScale() {
        const FitResult fit = fitReadings(filmed({}, random_)->readings, fitting());
        VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 0.002);
        QVERIFY(!fit.estimate("gravity").known && !fit.estimate("height").known);
        QCOMPARE(warningsOf(fit), QString());
    }

    void eachScaleGivesErrorsThatHoldTheTruth() {
        constexpr int repeats = 100;
        const Drop drop{.restitution = 0.6, .duration = 2};
        const std::map<std::string, double> truths{{"gravity", drop.gravity},
                                                   {"height", drop.height},
                                                   {"pixels_per_metre", pixelsInMetre},
                                                   {"ball_size", ballSize}};
        for (const auto& [options, given] : {std::pair{byGravity(), "gravity"},
                                             {fitting().with("drop_height", drop.height), "height"},
                                             {fitting().with("ball_size", ballSize), "ball_size"}}) {
            std::map<std::string, double> squares; // of the misses, in errors
            for (int repeat = 0; repeat < repeats; ++repeat) {
                Readings readings = filmed(drop, random_)->readings;
                readings.source.kind = Source::Kind::Table; // a film's errors allow for more than this noise
                const FitResult fit = fitReadings(readings, options);
                for (const Estimate& estimate : fit.estimates) {
                    if (estimate.key == given) {
                        QVERIFY(!estimate.error);
                        VERIFY_NEAR(estimate.value, truths.at(given), 1e-4);
                    } else if (truths.contains(estimate.key)) {
                        QVERIFY(estimate.known && estimate.error);
                        squares[estimate.key] += std::pow(
                            (estimate.value - truths.at(estimate.key)) / estimate.error.value_or(0), 2);
                    }
                }
            }
            QCOMPARE(squares.size(), 3U);
            for (const auto& [key, sum] : squares) {
                // Three deviations of the root of a χ² over its freedom.
                QVERIFY2(std::abs(std::sqrt(sum / repeats) - 1) < 3 / std::sqrt(2 * repeats),
                         fmt::format("{} with {} given: {}", key, given, std::sqrt(sum / repeats)).c_str());
            }
        }
    }

    void aDropHeightIsDoubtedOnceTheFallMayBeCutOff() {
        const auto late = filmed({}, random_, 1, reading().with("from", 1.0));
        QVERIFY(warningsOf(fitReadings(late->readings, fitting().with("drop_height", 1.5)))
                    .contains("taken for that of the top at 1.3 s"));
    }

    void aTableInPixelsTakesTheDropHeightOrGravity() {
        // At 100 a metre, unmarked pixels pass for centimetres.
        for (const auto& [header, pixels] :
             {std::pair{"t,y (px)\n", 431.0}, {"t,y\n", 431.0}, {"t,y\n", 108.0}}) {
            std::string text = header;
            for (const Point point : Drop().film(random_)) {
                text += fmt::format("{},{:.2f}\n", point.x, 900 - point.y * pixels);
            }
            const auto table = readMeasurement("pixels.csv", text, Parameters(readingOptions()));
            for (const Parameters& options : {byGravity(), fitting().with("drop_height", 1.5)}) {
                const FitResult fit = fitReadings(table->readings, options);
                VERIFY_NEAR(fit.estimate("gravity").value, 9.81, 0.06);
                VERIFY_NEAR(fit.estimate("height").value, 1.5, 0.01);
                VERIFY_NEAR(pixelsPerUnit(fit, table->readings), pixels, 0.006 * pixels);
                QCOMPARE(warningsOf(fit), QString());
            }
        }
    }

    void theMoonsGravityIsNoSurpriseWhereItIsGiven() {
        const auto film = filmed({.gravity = 1.62, .duration = 8}, random_);
        const FitResult fit = fitReadings(film->readings, byGravity().with("gravity", 1.62));
        VERIFY_NEAR(fit.estimate("height").value, 1.5, 0.01);
        QCOMPARE(warningsOf(fit), QString());
    }

    void theScenarioLinesUpTheStoredPixels() {
        const Drop drop{.noise = 0.001};
        Scenario scenario = newScenario(modelNamed("floor"));
        const auto film = filmed(drop, random_);
        scenario.attachment = film;
        scenario.fit = fitting().with("drop_height", 1.5);
        scenario = parseScenario(
            scenarioText(fittedScenario(scenario, fitReadings(film->readings, scenario.fit))), "saved");
        QVERIFY(measurementOf(scenario)->readings.source == film->readings.source);
        VERIFY_NEAR(scenario.parameters.number("height"), 1.5, 1e-3);
        for (const Point point : measurementOf(scenario)->readings.points) {
            VERIFY_NEAR((point.y - scenario.fit.number("height_origin")) *
                            scenario.fit.number("height_scale"),
                        drop.at(point.x), 0.005);
        }
    }

    void twoScalesAreRefusedAndAnIdleOneIsNamed() {
        const Parameters scaled = reading().with("pixels_per_metre", pixelsInMetre);
        QVERIFY_THROWS_EXCEPTION(
            InputError, fitReadings(filmed({}, random_)->readings, byGravity().with("ball_size", 0.1)));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 fitReadings(filmed({}, random_, 1, scaled)->readings, byGravity()));
        std::string text = "t (s),y (m)\n";
        for (const Point point : Drop().film(random_)) {
            text += fmt::format("{},{}\n", point.x, point.y);
        }
        const FitResult fit =
            fitReadings(readMeasurement("m.csv", text, Parameters(readingOptions()))->readings,
                        fitting().with("drop_height", 3.0));
        QVERIFY(warningsOf(fit).contains("Drop height"));
        VERIFY_NEAR(fit.estimate("height").value, 1.5, 0.01);
    }

    void aTiltedCameraPassesForNeitherDragNorASofterBall() {
        constexpr double focalLength = 1400;
        int misses = 0;
        for (const double degrees : {-12, -4, 0, 8, 20}) {
            for (const double receding : {-0.1, 0.0, 0.1}) { // m/s, from the first impact on
                const Drop drop{.restitution = 0.7, .height = 1, .duration = 2.4, .noise = 0};
                const double pitch = degrees * std::numbers::pi / 180;
                // Through a pinhole 0.8 m above the floor, which looks down by `pitch`.
                const auto row = [&](double height, double depth) {
                    const Point ray{depth, height - 0.8};
                    const Point axis{std::cos(pitch), -std::sin(pitch)};
                    return 960 - focalLength * cross(axis, ray) / dot(axis, ray);
                };
                FilmTrack track;
                for (const auto [t, height] : drop.film(random_)) {
                    const double depth = 2 + receding * std::max(t - drop.release - drop.fallTime(), 0.0);
                    track.push_back(
                        {t, {300, row(height, depth) + 0.3 * std::normal_distribution()(random_)}, {}});
                }
                const Parameters ruled = reading().with("pixels_per_metre", row(0, 2) - row(1, 2));
                const FitResult fit = fitReadings(
                    readMeasurement("", trackText(track), ruled, {.kind = Source::Kind::Film})->readings,
                    fitting());
                QCOMPARE(fit.law.slope, 0.0);
                QVERIFY(std::ranges::count(fit.estimates, "drag", &Estimate::key) == 0);
                for (const auto& [key, truth] : {std::pair{"restitution", 0.7}, {"gravity", 9.81}}) {
                    const double off =
                        std::abs(fit.estimate(key).value - truth) / fit.estimate(key).error.value_or(0);
                    QVERIFY2(off < 4,
                             fmt::format("{} at {}° and {} m/s: {}", key, degrees, receding, off).c_str());
                    misses += off > 1.96 ? 1 : 0;
                }
            }
        }
        QVERIFY(misses <= 5); // of 30, where 1.5 are expected
    }

    void slowMotionIsNamedAndCanBeAllowedFor() {
        const Parameters scaled = reading().with("pixels_per_metre", pixelsInMetre);
        for (const double slowness : {2, 4, 8, 10, 32}) {
            const Drop drop{.duration = 3, .frameRate = 120};
            const FitResult slow = fitReadings(filmed(drop, random_, slowness, scaled)->readings, fitting());
            QVERIFY2(warningsOf(slow).contains(QString("slow motion, %1 times").arg(slowness)),
                     qPrintable(warningsOf(slow)));
            VERIFY_NEAR(slow.estimate("restitution").value, 0.8, 0.002);
            const FitResult mended = fitReadings(
                filmed(drop, random_, slowness, scaled.with("slow_motion", slowness))->readings, fitting());
            VERIFY_NEAR(mended.estimate("gravity").value, 9.81, 0.05);
            QCOMPARE(warningsOf(mended), QString());
        }
    }

    void withoutAScaleTheBallsSizeBetraysSlowMotion() {
        const auto film = filmed({}, random_, 8);
        for (const Parameters& options : {fitting(), byGravity()}) {
            const QString warnings = warningsOf(fitReadings(film->readings, options));
            QVERIFY2(warnings.contains("m wide, so the film is probably in slow motion"),
                     qPrintable(warnings));
        }
    }
};

QTEST_GUILESS_MAIN(ScaleTest)
#include "scale_test.moc"
