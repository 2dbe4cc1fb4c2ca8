#include "core/instruments/bifurcation/bifurcation.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/core/instruments/plain_maps.h"

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

double doublingGamma(double e) {
    return std::hypot(pi * (1 - e) / (1 + e), 2 * (1 + e * e) / ((1 + e) * (1 + e)));
}

std::unique_ptr<BifurcationAnalysis> tableSweep(Changes changes) {
    return computed<BifurcationAnalysis>(
        with(with(preset("37-period-doubling"), {{"bifurcation_values", 30.0}}), changes));
}

/// The fewest steps after which a map's motion repeats, once it has settled; 0 if that is over 64.
template <class Map>
std::size_t settledPeriod(const Map& map, typename Map::Dot& dot, std::size_t transient) {
    const auto step = [&] {
        dot = map.next(dot);
        dot[0] = std::remainder(dot[0], 2 * pi); // the table's phase; the spring's height is far smaller
    };
    for (std::size_t i = 0; i < transient; ++i) {
        step();
    }
    const auto first = dot;
    for (std::size_t period = 1; period <= 64; ++period) {
        step();
        if (std::hypot(dot[0] - first[0], dot[1] - first[1]) < 1e-6) {
            return period;
        }
    }
    return 0;
}

} // namespace

class DoublingTest : public QObject {
    Q_OBJECT

private slots:
    void theTableDoublesWhereTheorySays() {
        for (const Changes changes : {Changes{},
                                      {{"bifurcation_continue", false}},
                                      {{"bifurcation_channel", "height"}},
                                      {{"bifurcation_range", std::vector{0.176, 0.12}}},
                                      {{"bifurcation_range", std::vector{0.1526, 0.1528}}}}) {
            const PeriodDoubling found = tableSweep(changes)->doublings().at(0);
            QCOMPARE(found.periodBefore, 1U);
            QVERIFY(found.error < 1e-9);
            VERIFY_NEAR(found.value, doublingGamma(0.5) / 10, found.error);
        }
        const auto other = tableSweep({{"table_amplitude", 0.14},
                                       {"bifurcation_parameter", "restitution"},
                                       {"bifurcation_range", std::vector{0.5, 0.65}}});
        VERIFY_NEAR(doublingGamma(other->doublings().at(0).value), 1.4, 1e-8);
    }

    void aDoublingThatTheChannelHidesIsFoundAndNoNoiseIsDrawn() {
        const auto analysis = tableSweep({{"restitution", 0.0},
                                          {"height", 0.1},
                                          {"velocity", 0.0},
                                          {"bifurcation_range", std::vector{0.33, 0.39}}});
        QCOMPARE(analysis->doublings().size(), 1U);
        VERIFY_NEAR(analysis->doublings()[0].value, std::sqrt(pi * pi + 4) / 10, 1e-9);
        QVERIFY(analysis->channelRange().value().length() > 0.1);
        QVERIFY(analysis->warnings().at(0).find("rounding") != std::string::npos);
    }

    void roundingIsMagnifiedInNoSystem() {
        // Each of these comes to rest, or keeps its energy, at every value.
        for (const Scenario& scenario :
             {scenarioOf("spring", {{"damping", 2.0}, {"bifurcation_channel", "velocity"}}),
              scenarioOf("trampoline", {{"damping", 2.0}, {"bifurcation_channel", "velocity"}}),
              scenarioOf("bowl", {{"height", 0.0},
                                  {"balls", 1.0},
                                  {"x", 0.0},
                                  {"vy", 2.0},
                                  {"bifurcation_parameter", "radius"},
                                  {"bifurcation_channel", "y"},
                                  {"bifurcation_range", std::vector{1.0, 2.0}}}),
              scenarioOf("paddle", {{"amplitude", 0.0},
                                    {"bifurcation_parameter", "angle"},
                                    {"bifurcation_channel", "energy"}})}) {
            const auto analysis =
                computed<BifurcationAnalysis>(with(scenario, {{"bifurcation_values", 5.0}}));
            QVERIFY2(analysis->channelRange().value().length() > 0.01, scenario.model->info.name.c_str());
            QCOMPARE(analysis->warnings().size(), 1U);
        }
    }

    void theFirstDoublingMayBeOfAnyPeriod() {
        for (const double end : {0.17038, 0.18}) {
            const PeriodDoubling found =
                tableSweep({{"bifurcation_range", std::vector{0.1702, end}}})->doublings().at(0);
            QCOMPARE(found.periodBefore, 8U);
            VERIFY_NEAR(found.value, 0.170318, 1e-6);
        }
    }

    void aPlainMapChangesItsPeriodAtEachDoublingOfTheCascade() {
        const std::vector<PeriodDoubling> found =
            tableSweep({{"bifurcation_range", std::vector{0.145, 0.1705}}})->doublings();
        QCOMPARE(found.size(), 7U);
        PlainTable::Dot dot{0.76, 1.45};
        for (std::size_t i = 0; i < 5; ++i) {
            const std::size_t period = 1U << i;
            QCOMPARE(found[i].cyclesBefore, period);
            const double near = (found[i + 1].value - found[i].value) / 50;
            QCOMPARE(settledPeriod(PlainTable{10 * (found[i].value - near), 0.5}, dot, 2000 * period),
                     period);
            QCOMPARE(settledPeriod(PlainTable{10 * (found[i].value + near), 0.5}, dot, 2000 * period),
                     2 * period);
        }
        QVERIFY(std::isnan(found[1].gapRatio));
        VERIFY_NEAR(found[2].gapRatio, (found[1].value - found[0].value) / (found[2].value - found[1].value),
                    1e-12);
        VERIFY_NEAR(found[6].gapRatio, 4.669, 0.002);
    }

    void aPlainSpringChangesItsPeriodAtEachDoublingToo() {
        const Scenario scenario =
            with(preset("52-chaotic-spring"),
                 {{"bifurcation_values", 6.0}, {"bifurcation_range", std::vector{0.34, 0.39}}});
        const auto analysis = computed<BifurcationAnalysis>(scenario);
        const std::vector<PeriodDoubling> found = analysis->doublings();
        QCOMPARE(found.size(), 2U); // the second is undone as the amplitude grows
        const State first = analysis->sweepColumns().front().settled.value();
        PlainSpring::Dot dot{first[0], first[1]};
        // The doubled orbit exists a little earlier, so the first is approached gently.
        for (int step = 0; step < 100; ++step) {
            dot =
                PlainSpring{5, 4000, 0.6, std::lerp(0.34, found[0].value - 5e-4, step / 99.0), 0.8}.next(dot);
        }
        for (const auto& [amplitude, period] : {std::pair{found[0].value - 5e-4, 1U},
                                                {found[0].value + 5e-4, 2U},
                                                {found[1].value - 5e-4, 2U},
                                                {found[1].value + 5e-4, 1U}}) {
            QCOMPARE(settledPeriod(PlainSpring{5, 4000, 0.6, amplitude, 0.8}, dot, 1000), period);
        }
        // The animator's loop has no tangent map. Its error is in proportion to its step, and so can be taken
        // out.
        const auto withStep = [&](double step) {
            return computed<BifurcationAnalysis>(
                       with(scenario, {{"model", "stepped"}, {"step", step}, {"step_friction", 0.6 * step}}))
                ->doublings()
                .at(0)
                .value;
        };
        VERIFY_NEAR(2 * withStep(0.001) - withStep(0.002), found[0].value, 1e-5);
    }

    void theExponentOfEachOrbitIsThatOfAPlainMap() {
        const auto analysis =
            tableSweep({{"bifurcation_range", std::vector{0.146, 0.169}}, {"bifurcation_values", 6.0}});
        PlainTable::Dot dot{0.76, 1.45};
        for (const SweepColumn& column : analysis->sweepColumns()) {
            const PlainTable table{10 * column.value, 0.5};
            QCOMPARE(column.orbit.value().period, settledPeriod(table, dot, 1000));
            // On average there is one bounce in each cycle.
            VERIFY_NEAR(column.growth.overall.value, neighbourExponent(table, dot, 5000) * 1.576357202168447,
                        0.005);
            QCOMPARE(column.growth.verdict, ChaosVerdict::Regular);
        }
    }

    void continuingSaysWhereItHasNoEffect() {
        const auto warningsOf = [](const char* system, const char* parameter, const char* model = "force") {
            return BifurcationAnalysis(scenarioOf(system, {{"model", model},
                                                           {"bifurcation_parameter", parameter},
                                                           {"bifurcation_continue", true}}))
                .warnings()
                .size();
        };
        for (const auto& [system, start] : {std::pair{"bowl", "height"},
                                            {"bowl", "vx"},
                                            {"floor", "height"},
                                            {"spring", "velocity"},
                                            {"trampoline", "height"},
                                            {"paddle", "spin"},
                                            {"paddle", "y"}}) {
            QVERIFY2(warningsOf(system, start) == 1, system);
            QVERIFY2(warningsOf(system, "gravity") == 0, system);
        }
        QCOMPARE(warningsOf("spring", "period", "cosine"), 1U);
    }

    void aBallThatRidesTheTableIsCarriedFromValueToValue() {
        // At this phase each cycle starts with the ball on the table, which the next value raises through it.
        const auto analysis = tableSweep({{"restitution", 0.0},
                                          {"table_phase", 0.2},
                                          {"bifurcation_channel", "phase"},
                                          {"bifurcation_range", std::vector{0.15, 0.39}}});
        QCOMPARE(analysis->warnings().size(), 0U);
        VERIFY_NEAR(analysis->doublings().at(0).value, std::sqrt(pi * pi + 4) / 10, 1e-9);
    }

    void noDoublingIsMadeOfOrbitsThatStickAtRandom() {
        // Past the cascade the ball sticks, and its period changes without rule from one value to the next.
        const auto analysis = tableSweep({{"bifurcation_parameter", "restitution"},
                                          {"bifurcation_range", std::vector{0.3, 0.7}},
                                          {"bifurcation_values", 100.0}});
        QVERIFY(!analysis->doublings().empty());
        for (const PeriodDoubling& doubling : analysis->doublings()) {
            for (const SweepColumn& column : analysis->sweepColumns()) {
                QVERIFY(std::abs(doubling.value - column.value) > 1e-7);
            }
        }
    }

    void anOrbitThatIsAboutToBeLeftGivesNoPositiveExponent() {
        const auto analysis =
            tableSweep({{"bifurcation_range", std::vector{0.1703, 0.17034}}, {"bifurcation_values", 200.0}});
        std::size_t doubled = 0;
        for (const SweepColumn& column : analysis->sweepColumns()) {
            QVERIFY(!(column.growth.overall.value > 0));
            doubled += column.orbit && column.orbit->period == 16 ? 1 : 0;
        }
        QVERIFY(doubled > 55); // of the 110 values beyond the fork
    }

    void aSweepIntoASpoiledRangeIsWarnedOf() {
        const BifurcationAnalysis analysis(
            scenarioOf("floor", {{"table_frequency", 60.0},
                                 {"bifurcation_parameter", "table_amplitude"},
                                 {"bifurcation_range", std::vector{0.0, 0.0002}}}));
        QVERIFY(analysis.warnings().at(0).find("stop_height") != std::string::npos);
    }
};

QTEST_GUILESS_MAIN(DoublingTest)
#include "doubling_test.moc"
