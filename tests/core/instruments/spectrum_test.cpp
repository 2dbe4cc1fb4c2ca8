#include "tests/core/instruments/analysis_support.h"
#include "tests/core/instruments/plain_maps.h"

#include <numeric>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

std::vector<double> spectrumFor(const Scenario& scenario) {
    return std::get<std::vector<double>>(reported(*computed<LyapunovAnalysis>(scenario), "spectrum"));
}

/// h″ = h − h³ − h′/4 + 0.4·sin t, once in each cycle.
struct PlainDoubleWell {
    using Dot = std::array<double, 2>;

    [[nodiscard]] static Dot next(Dot dot) {
        constexpr int steps = 200;
        const auto rate = [](double t, const Dot& y) {
            return Dot{y[1], y[0] - y[0] * y[0] * y[0] - y[1] / 4 + 0.4 * std::sin(t)};
        };
        for (int i = 0; i < steps; ++i) {
            dot = stepped(dot, 2 * pi * i / steps, 2 * pi / steps, rate);
        }
        return dot;
    }
};

} // namespace

class SpectrumTest : public QObject {
    Q_OBJECT

private slots:
    void theDoubleWellAgreesWithANeighbourOnThePlainMap() {
        const double largest = neighbourExponent(PlainDoubleWell{}, {1, 0}, 100'000) / (2 * pi);
        const auto analysis = computed<LyapunovAnalysis>(with(preset("55-double-well"), {{"duration", 1e5}}));
        const Spectrum spectrum = analysis->spectrum();
        QCOMPARE(spectrum.exponents.size(), 2U);
        QVERIFY(spectrum.exponents[0].error < 0.002);
        VERIFY_NEAR(spectrum.exponents[0].value, largest, 3 * spectrum.exponents[0].error);
        VERIFY_NEAR(spectrum.exponents[0].value, analysis->result().growth.overall.value, 1e-7);
        VERIFY_NEAR(spectrum.exponents[0].value + spectrum.exponents[1].value, -0.25, 1e-9);
        QVERIFY(analysis->dimension().error < 0.01);
        VERIFY_NEAR(analysis->dimension().value, 1 + largest / (largest + 0.25),
                    3 * analysis->dimension().error);
    }

    void anOverdampedSpringHasTheRootsOfItsEquation() {
        // λ² + 10λ + 16 = (λ + 2)(λ + 8).
        const Scenario spring =
            scenarioOf("spring", {{"stiffness", 16.0}, {"damping", 10.0}, {"duration", 500.0}});
        for (const double force : {0.0, 2.0}) {
            const auto analysis = computed<LyapunovAnalysis>(with(spring, {{"drive_force", force}}));
            VERIFY_NEAR(analysis->spectrum().exponents.at(0).value, -2, 1e-9);
            VERIFY_NEAR(analysis->spectrum().exponents.at(1).value, -8, 1e-9);
            QCOMPARE(analysis->dimension().value, 0.0);
        }
    }

    void withoutLossTheyComeInOppositePairs() {
        for (const auto& [name, coordinates] : {std::pair{"27-measuring-chaos", 4U},
                                                {"14-orderly-parabola", 4U},
                                                {"93-stadium", 4U},
                                                {"92-sinai-billiard", 4U},
                                                {"97-lorentz-gas", 4U},
                                                {"81-chaotic-swing", 6U},
                                                {"60-swinging-triangle", 6U},
                                                {"61-still-paddle", 6U}}) {
            const auto analysis = computed<LyapunovAnalysis>(with(preset(name), {{"duration", 1000.0}}));
            const Spectrum spectrum = analysis->spectrum();
            QCOMPARE(spectrum.exponents.size(), coordinates);
            VERIFY_NEAR(spectrum.sum.value, 0, 1e-9);
            for (std::size_t k = 0; k < coordinates; ++k) {
                const Exponent& one = spectrum.exponents[k];
                VERIFY_NEAR(one.value, -spectrum.exponents[coordinates - 1 - k].value, one.error);
            }
            // Along the path, and from one energy to the next, differences grow at most in proportion to
            // time.
            for (const std::size_t k : {coordinates / 2 - 1, coordinates / 2}) {
                QVERIFY2(spectrum.exponents[k].low() < 0 && spectrum.exponents[k].high() > 0, name);
            }
        }
    }

    void eachImpactOnATableShrinksAreasByTheRestitutionSquared() {
        // One bounce a cycle, at restitution 0.5 and 1.5 Hz.
        const std::vector<double> spectrum =
            spectrumFor(with(preset("34-one-bounce-a-cycle"), {{"duration", 200.0}}));
        VERIFY_NEAR(std::accumulate(spectrum.begin(), spectrum.end(), 0.0), 2 * std::log(0.5) * 1.5, 1e-3);
    }

    void aDampedSwingLosesVolumeInEachOfThreeDirections() {
        const auto analysis = computed<LyapunovAnalysis>(
            with(preset("80-two-to-one"), {{"damping", 0.4}, {"duration", 200.0}}));
        VERIFY_NEAR(analysis->spectrum().sum.value, -3 * 0.4, 1e-9);
    }

    void whatCannotBeMeasuredIsUnknown() {
        const std::vector<double> stiff =
            spectrumFor(scenarioOf("spring", {{"damping", 4000.0}, {"duration", 1000.0}}));
        VERIFY_NEAR(stiff.at(0), -2000 + std::sqrt(2000.0 * 2000 - 40), 1e-9);
        QVERIFY(std::isnan(stiff.at(1)));

        const auto resting = computed<LyapunovAnalysis>(scenarioOf("floor", {{"duration", 100.0}}));
        QCOMPARE(resting->spectrum().exponents.size(), 2U);
        QVERIFY(std::isnan(resting->spectrum().exponents[1].value) && std::isnan(resting->dimension().value));
    }

    void aLongRunGivesTheSpectrumOfItsStart() {
        const auto analysis =
            computed<LyapunovAnalysis>(scenarioOf("spring", {{"drive_force", 1.0}, {"duration", 1e7}}));
        QCOMPARE(analysis->spectrum().until, 50000 * 2 * pi / std::sqrt(40.0));
        VERIFY_NEAR(analysis->spectrum().sum.value, -0.4, 1e-9);
    }

    void theDimensionCountsNeutralDirectionsWhole() {
        // Lorenz's attractor, a limit cycle, and a run too short to say.
        VERIFY_NEAR(
            kaplanYorkeDimension({{{0.906, 0.001}, {1e-4, 1e-3}, {-14.572, 0.001}}, {-13.666, 0}}).value,
            2.062, 5e-4);
        QCOMPARE(kaplanYorkeDimension({{{-1e-4, 1e-3}, {-1, 1e-3}}, {-1, 0}}).value, 1.0);
        QVERIFY(std::isnan(kaplanYorkeDimension({{{-0.1, 0.1}, {-0.1, 0.1}}, {-0.2, 0}}).value));
    }
};

QTEST_GUILESS_MAIN(SpectrumTest)
#include "spectrum_test.moc"
