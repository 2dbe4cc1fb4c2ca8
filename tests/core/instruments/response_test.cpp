#include "core/base/errors.h"
#include "core/instruments/bifurcation/bifurcation.h"
#include "core/instruments/poincare/poincare.h"
#include "core/instruments/power/power_spectrum.h"
#include "core/instruments/return_map/return_map.h"
#include "core/instruments/sweep/response_curve.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/support/checks.h"
#include "tests/support/runge_kutta.h"

#include <QTest>

#include <complex>
#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

constexpr double g = 9.81;

std::vector<ResponseCurve::Reading> swept(const Scenario& scenario, const char* key, Interval range,
                                          const char* quantity) {
    return computed<ResponseCurve>(with(scenario, {{"sweep_parameter", key},
                                                   {"sweep_range", std::vector{range.low, range.high}},
                                                   {"sweep_quantity", quantity},
                                                   {"sweep_values", 7.0}}))
        ->readings();
}

/// Both the measurement and the product's theory against `expected`.
std::string missOf(const std::vector<ResponseCurve::Reading>& readings,
                   const std::function<double(double)>& expected, double tolerance) {
    std::string faults = readings.size() == 7 ? "" : "values are missing";
    for (const ResponseCurve::Reading& reading : readings) {
        faults += miss(reading.measured.value, expected(reading.value), tolerance) +
                  miss(reading.theory, expected(reading.value), tolerance);
    }
    return faults;
}

double numberIn(const Analysis& analysis, std::string_view key) {
    return std::get<double>(reported(analysis, key));
}

} // namespace

/// Sweeps, power spectra and return maps.
class ResponseTest : public QObject {
    Q_OBJECT

private slots:
    void aResonanceFollowsTheComplexResponse() {
        const Scenario spring =
            scenarioOf("spring", {{"drive_amplitude", 0.05}, {"drive_force", 1.0}, {"mass", 2.0}});
        const auto response = [](double f) {
            return (40 * 0.05 + 1) / 2 / std::complex(20 - 4 * pi * pi * f * f, 0.4 * 2 * pi * f);
        };
        const auto at = [&](const char* quantity) {
            return swept(spring, "drive_frequency", {0.2, 1.25}, quantity);
        };
        VERIFY_NO_FAULT(missOf(at("amplitude"), [&](double f) { return std::abs(response(f)); }, 1e-8));
        VERIFY_NO_FAULT(missOf(at("phase_lag"), [&](double f) { return -std::arg(response(f)); }, 1e-7));
        VERIFY_NO_FAULT(missOf(at("period"), [](double f) { return 1 / f; }, 1e-14));
    }

    void freeSwingsHaveTheirPeriods() {
        VERIFY_NO_FAULT(missOf(
            swept(scenarioOf("spring"), "mass", {0.5, 8}, "period"),
            [](double m) { return 2 * pi / std::sqrt(40 / m - 0.04); }, 1e-6));
        // The period of a hard spring, by the midpoint rule after x = A·sin θ.
        const Scenario hard =
            scenarioOf("spring", {{"gravity", 0.0}, {"damping", 0.0}, {"cubic_stiffness", 300.0}});
        const auto period = [](double a) {
            double sum = 0;
            for (int i = 0; i < 200; ++i) {
                const double sine = std::sin(2 * pi * (i + 0.5) / 200);
                sum += 2 * pi / 200 / std::sqrt(40 + 150 * a * a * (1 + sine * sine));
            }
            return sum;
        };
        VERIFY_NO_FAULT(missOf(swept(hard, "height", {0.1, 1}, "period"), period, 1e-6));
        VERIFY_NO_FAULT(
            missOf(swept(hard, "height", {0.1, 1}, "amplitude"), [](double a) { return a; }, 1e-8));
    }

    void theOtherFormulasMatchTheirMotions() {
        const Scenario trampoline = scenarioOf("trampoline", {{"damping", 0.0}});
        const Scenario swing = scenarioOf(
            "swing", {{"x", 1e-4}, {"y", -1.0 - g / 100}, {"stiffness", 100.0}, {"sweep_channel", "x"}});
        for (const auto& readings :
             {swept(trampoline, "height", {-0.1, 2}, "period"),
              swept(trampoline, "height", {-0.1, 2}, "amplitude"),
              swept(trampoline, "height", {0.5, 2}, "rebound_height"),
              swept(scenarioOf("spring"), "damping", {0, 3}, "amplitude"),
              swept(swing, "x", {1e-4, 2e-4}, "period"),
              swept(scenarioOf("floor", {{"restitution", 1.0}}), "height", {1, 4}, "period"),
              swept(scenarioOf("floor"), "drag", {0.01, 0.5}, "rebound_height")}) {
            for (const ResponseCurve::Reading& reading : readings) {
                VERIFY_NEAR(reading.measured.value, reading.theory, 1e-6);
            }
        }
        // The last swing that passes the threshold lies within half a period of the envelope's crossing.
        for (const ResponseCurve::Reading& reading :
             swept(scenarioOf("spring"), "damping", {0.2, 2}, "time_to_rest")) {
            VERIFY_NEAR(reading.measured.value, 2 * std::log(100) / reading.value, 0.5);
        }
    }

    void bouncesAddUp() {
        const Scenario floor = scenarioOf("floor", {{"velocity", 2.0}});
        const double top = 5 + 2 / g;
        VERIFY_NO_FAULT(missOf(
            swept(floor, "restitution", {0, 0.9}, "rebound_height"), [&](double e) { return e * e * top; },
            1e-12));
        const auto total = [&](double e) {
            double time = 2 / g + std::sqrt(2 * top / g);
            for (double rise = e * e * top; rise > 0.01; rise *= e * e) {
                time += 2 * std::sqrt(2 * rise / g);
            }
            return time;
        };
        VERIFY_NO_FAULT(missOf(swept(floor, "restitution", {0, 0.9}, "time_to_rest"), total, 1e-11));
        // Fading bounces have no period, and an elastic ball never rests.
        QVERIFY(!swept(floor, "restitution", {0.5, 0.9}, "period").front().measured.isSteady);
        QVERIFY(std::isnan(swept(floor, "restitution", {0.5, 1}, "time_to_rest").back().measured.value));
    }

    void aFindingClaimsOnlyWhatWasCompared() {
        const Scenario floor = scenarioOf("floor", {{"sweep_quantity", "period"}, {"sweep_values", 6.0}});
        QVERIFY(computed<ResponseCurve>(floor)->finding().find("only 1 of 6") != std::string::npos);
        // Without damping the start never dies out, so the formula for what lasts does not apply.
        const Scenario undamped =
            with(preset("57-resonance-curve"), {{"damping", 0.0},
                                                {"sweep_values", 2.0},
                                                {"sweep_cycles", 50.0},
                                                {"sweep_range", std::vector{0.43, 1.57}}});
        QVERIFY(std::isnan(numberIn(*computed<ResponseCurve>(undamped), "deviation_from_theory")));
    }

    void sweepingBackShowsHysteresis() {
        const auto curve = computed<ResponseCurve>(preset("58-hysteresis"));
        Point state;
        std::vector<double> amplitudes;
        for (const ResponseCurve::Reading& reading : curve->readings()) {
            const PlainSpring plain{39.478, 60, 0.4, 2, 2 * pi * reading.value};
            const double period = 1 / reading.value;
            state = plain.after(state, 0, 300 * period, 300 * 200);
            Point inCycle = state;
            double& amplitude = amplitudes.emplace_back();
            for (int step = 0; step < 4000; ++step) {
                inCycle = plain.step(inCycle, period * step / 4000, period / 4000);
                amplitude = std::max(amplitude, inCycle.x);
            }
            VERIFY_NEAR(reading.measured.value, amplitude, 1e-5);
        }
        // The same frequency, 1.18 Hz, on the way up and on the way down.
        QVERIFY(amplitudes.at(24) > 4 * amplitudes.at(81 - 24));
        for (const std::size_t index : {24, 81 - 24}) {
            VERIFY_NEAR(curve->readings()[index].theory, amplitudes[index], 0.02 * amplitudes[index]);
        }
        const auto band = std::get<std::vector<double>>(reported(*curve, "hysteresis"));
        QVERIFY(band.size() == 2 && band[0] < 1.18 && band[1] > 1.18);
    }

    void theTableCanBeSetAndSweptByGamma() {
        const Parameters table =
            scenarioOf("floor").parameters.with("table_frequency", 2.0).with("table_gamma", 1.5);
        VERIFY_NEAR(table.number("table_amplitude"), 1.5 * g / (16 * pi * pi), 1e-16);
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 (void)table.with("table_frequency", 0.0).with("table_gamma", 1.0));
        const auto diagram = computed<BifurcationAnalysis>(
            with(preset("34-one-bounce-a-cycle"), {{"bifurcation_parameter", "table_gamma"},
                                                   {"bifurcation_range", std::vector{1.35, 1.6}},
                                                   {"bifurcation_values", 26.0},
                                                   {"bifurcation_continue", true}}));
        QVERIFY(diagram->warnings().empty());
        VERIFY_NEAR(numberIn(*diagram, "first_doubling"), std::hypot(pi / 3, 2.5 / 2.25), 1e-7);
    }

    void aSpectrumHasTheLineAndThePowerOfASine() {
        const auto free = computed<PowerSpectrum>(
            scenarioOf("spring", {{"damping", 0.0}, {"gravity", 0.0}, {"cubic_stiffness", 1e-3}}));
        VERIFY_NEAR(numberIn(*free, "peak_frequency"), std::sqrt(40 + 0.75e-3 / 4) / (2 * pi), 1e-7);
        VERIFY_NEAR(numberIn(*free, "variance"), 0.5 * 0.5 / 2, 1e-6);
        QVERIFY(free->finding().find("a period of 0.993") != std::string::npos);
        QVERIFY(computed<PowerSpectrum>(preset("35-chaotic-table"))->finding().find("a band") !=
                std::string::npos);
        // Between two bins, and at twice the frequency.
        const Scenario swing =
            scenarioOf("swing", {{"x", 1e-3}, {"y", -1.0 - g / 100}, {"stiffness", 100.0}});
        const double slow = std::sqrt(g / (1 + g / 100)) / (2 * pi);
        VERIFY_NEAR(
            numberIn(*computed<PowerSpectrum>(with(swing, {{"power_channel", "x"}})), "peak_frequency"), slow,
            1e-5);
        VERIFY_NEAR(
            numberIn(*computed<PowerSpectrum>(with(swing, {{"power_channel", "kinetic"}})), "peak_frequency"),
            2 * slow, 1e-5);
        const auto still = computed<PowerSpectrum>(with(swing, {{"power_channel", "energy"}}));
        QVERIFY(still->density().empty() && still->finding().find("does not change") != std::string::npos);
    }

    void aBouncingBallHasTheHarmonicsOfAParabola() {
        // Arches of height H have the Fourier amplitudes 4H/(πn)².
        const auto spectrum =
            computed<PowerSpectrum>(scenarioOf("floor", {{"restitution", 1.0}, {"power_samples", 128.0}}));
        const double first = 1 / (2 * std::sqrt(10 / g));
        for (const int n : {1, 2, 3}) {
            double power = 0;
            for (const auto [f, density] : spectrum->density()) {
                power +=
                    std::abs(f - n * first) < first / 4 ? density * numberIn(*spectrum, "resolution") : 0;
            }
            VERIFY_NEAR(std::sqrt(2 * power), 20 / (pi * pi * n * n), 2e-4);
        }
    }

    void aReturnMapOfFadingBouncesIsALine() {
        for (const auto& [key, slope] : {std::pair{"flight_time", 0.7}, {"speed", 0.7}, {"peak", 0.49}}) {
            const auto map = computed<ReturnMap>(scenarioOf("floor", {{"return_quantity", key}}));
            QCOMPARE(map->points().size(), std::string(key) == "flight_time" ? 7U : 8U); // of nine impacts
            for (const auto [earlier, later] : map->points()) {
                VERIFY_NEAR(later, slope * earlier, 1e-12);
            }
            QVERIFY(std::get<bool>(reported(*map, "ended_early")));
        }
        const auto locked = computed<ReturnMap>(
            with(preset("34-one-bounce-a-cycle"), {{"return_points", 5.0}, {"return_lag", 3.0}}));
        QCOMPARE(locked->points().size(), 5U);
        VERIFY_NEAR(locked->points().back().y, 1 / 1.5, 1e-10);
        QVERIFY_THROWS_EXCEPTION(InputError, ReturnMap{scenarioOf("spring")});
    }

    void aSectionTellsTheSeaFromTheIslands() {
        const auto chaotic = [](const char* name) {
            const auto section = computed<PoincareAnalysis>(with(preset(name), {{"poincare_orbits", 24.0}}));
            return std::ranges::count(section->areChaotic(), true);
        };
        QCOMPARE(chaotic("14-orderly-parabola"), 0); // integrable
        QCOMPARE(chaotic("95-ellipse-caustics"), 0);
        QCOMPARE(chaotic("92-sinai-billiard"), 24); // ergodic
    }
};

QTEST_GUILESS_MAIN(ResponseTest)
#include "response_test.moc"
