#include "core/base/errors.h"
#include "core/format/scenario_file.h"
#include "core/instruments/bifurcation/bifurcation.h"
#include "core/instruments/catalogue.h"
#include "core/instruments/common/analysis.h"
#include "core/instruments/lyapunov/lyapunov.h"
#include "core/instruments/map/chaos_map.h"
#include "core/instruments/poincare/poincare.h"
#include "core/run/job.h"
#include "tests/core/instruments/analysis_support.h"

#undef emit // oneTBB has a function of that name
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <bit>
#include <set>

using namespace bouncelab;
using namespace bouncelab::testing;
using namespace std::chrono_literals;

namespace {

Scenario small(const Scenario& scenario) {
    return with(scenario, {{"poincare_orbits", 12.0},
                           {"poincare_points", 40.0},
                           {"map_size", 45.0},
                           {"map_bounces", 20.0},
                           {"bifurcation_values", 9.0},
                           {"bifurcation_transient", 10.0},
                           {"bifurcation_points", 10.0},
                           {"outcomes_size", 12.0},
                           {"sweep_values", 7.0},
                           {"power_cycles", 16.0},
                           {"return_points", 40.0}});
}

std::vector<std::uint64_t> bitsOf(const Analysis& analysis) {
    std::vector<std::uint64_t> bits;
    analysis.writeRows([&](std::initializer_list<double> row) {
        std::ranges::transform(row, std::back_inserter(bits),
                               [](double cell) { return std::bit_cast<std::uint64_t>(cell); });
    });
    return bits;
}

QString refusalOf(const char* instrument, const Scenario& scenario) {
    return refusalThrownBy([&] { instrumentNamed(instrument)->make(scenario, nullptr); });
}

/// The exponent of a drop from h over the centre of a circle, from the map's multiplier and the period.
double centreExponent(double h, double radius, double gravity) {
    const double half = std::abs(1 - 4 * h / radius);
    return std::log(half + std::sqrt(half * half - 1)) / (2 * std::sqrt(2 * h / gravity));
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void theClassicExponentIsUnbiasedByTheLengthOfAShortRun() {
        for (double duration = 60; duration < 67; duration += 0.7) {
            const Exponent found = exponentFor(with(preset("11-classic-table"), {{"duration", duration}}));
            VERIFY_NEAR(found.value, centreExponent(530, 320.5, 100), 5e-4);
            QVERIFY(found.error < 0.02);
        }
    }

    void theChaoticDropHasItsKnownExponent() {
        const auto analysis =
            computed<LyapunovAnalysis>(scenarioOf("bowl", {{"height", 0.95}, {"duration", 2e5}}));
        VERIFY_NEAR(analysis->result().growth.overall.value, 1.22, 0.02 * 1.22);
        QVERIFY(reported(*analysis, "differences") == Value("growing"));
    }

    void theErrorEstimateMatchesTheScatterBetweenNeighbours() {
        double squares = 0;
        double errors = 0;
        constexpr int runs = 40;
        for (int i = 0; i < runs; ++i) {
            const Exponent found = exponentFor(
                scenarioOf("bowl", {{"x", 0.3 + 1e-6 * i}, {"height", 0.95}, {"duration", 1000.0}}));
            squares += (found.value - 1.22) * (found.value - 1.22);
            errors += found.error * found.error;
        }
        VERIFY_NEAR(std::log2(std::sqrt(errors / squares)), 0, 1);
    }

    void integrableBowlsTendToZero() {
        for (const char* shape : {"parabola", "wedge"}) {
            for (const double duration : {100.0, 10000.0}) {
                const auto analysis = computed<LyapunovAnalysis>(
                    scenarioOf("bowl", {{"shape", shape}, {"duration", duration}}));
                VERIFY_NEAR(analysis->result().growth.overall.value, 0, 5 / duration);
                QVERIFY(reported(*analysis, "differences") == Value("neutral"));
            }
        }
    }

    void dampedMotionsHaveTheirKnownExponents() {
        VERIFY_NEAR(exponentFor(scenarioOf("spring", {{"damping", 0.4}})).value, -0.2, 1e-3);
        VERIFY_NEAR(exponentFor(scenarioOf("trampoline", {{"damping", 0.6}, {"duration", 2000.0}})).value,
                    -0.3, 3e-3);
        // While the multipliers of one bounce a cycle are complex, their size is the restitution.
        const Scenario table = with(preset("34-one-bounce-a-cycle"), {{"duration", 200.0}});
        VERIFY_NEAR(exponentFor(table).value, std::log(0.5) * 1.5, 2e-3);
    }

    void aBallThatRestsOrEscapesEndsWithAnExplanation() {
        const auto resting = computed<LyapunovAnalysis>(scenarioOf("floor", {{"duration", 1e6}}));
        QCOMPARE(resting->result().growth.overall.value, -std::numeric_limits<double>::infinity());
        VERIFY_NEAR(resting->result().t, 5.4496627, 0.03);
        const auto escaping = computed<LyapunovAnalysis>(scenarioOf("spring", {{"cubic_stiffness", -500.0}}));
        QVERIFY(escaping->finding().find("escaped") != std::string::npos);
    }

    void anOrbitWithEndlessEventsIsGivenUp() {
        const Scenario busy =
            scenarioOf("floor", {{"height", 1e-20}, {"restitution", 1.0}, {"stop_height", 0.0}});
        Effort effort({}, 1);
        QCOMPARE(effort.advance(*busy.model->start(busy.parameters), 1), Ending::TooBusy);
    }

    void everyOrbitOfTheParabolaKeepsItsInvariant() {
        const Scenario scenario =
            scenarioOf("bowl", {{"shape", "parabola"}, {"poincare_orbits", 10.0}, {"poincare_points", 30.0}});
        const auto analysis = computed<PoincareAnalysis>(scenario);
        std::set<long> distinct;
        for (const PointBatch& batch : analysis->points()) {
            QCOMPARE(batch.points->size(), 30U);
            std::optional<double> first;
            for (const Point point : *batch.points) {
                const Parameters start = analysis->playAt(point).value();
                const double x = start.number("x");
                const double vx = start.number("vx");
                const double invariant =
                    vx * (x * start.number("vy") - (start.number("height") - 0.25) * vx) + 9.81 * x * x / 2;
                first = first.value_or(invariant);
                VERIFY_NEAR(invariant, *first, 1e-7);
            }
            distinct.insert(std::lround(*first * 1e4));
        }
        QVERIFY(distinct.size() >= 5); // mirror images share a value
    }

    void seedingFindsBothIslandsAndSea() {
        const Scenario scenario =
            with(preset("26-islands-in-chaos"), {{"poincare_orbits", 40.0}, {"poincare_points", 500.0}});
        const auto analysis = computed<PoincareAnalysis>(scenario);
        std::array<int, 2> kinds{};
        for (const PointBatch& batch : analysis->points()) {
            Scenario orbit = with(scenario, {{"duration", 300.0}});
            orbit.parameters = analysis->playAt(batch.points->front()).value();
            ++kinds[exponentFor(orbit).value > 0.1 ? 1 : 0];
        }
        QVERIFY(kinds[0] >= 5 && kinds[1] >= 5);
    }

    void anAddedOrbitReusesTheOthersAndChangesNone() {
        const Scenario before = small(scenarioOf("bowl"));
        const Scenario after = with(before, {{"poincare_added", std::vector{0.1, 0.5, 50.0, 50.0}}});
        const auto earlier = computed<PoincareAnalysis>(before);
        PoincareAnalysis extended(after, earlier.get());
        extended.compute({});
        QVERIFY(extended.points().front().points == earlier->points().front().points);
        QCOMPARE(extended.points().size(), earlier->points().size() + 1);
        QCOMPARE(bitsOf(extended), bitsOf(*computed<PoincareAnalysis>(after)));
        QCOMPARE(PoincareAnalysis(with(after, {{"height", 0.5}}), &extended).points().size(), 0U);
    }

    void playingAPointKeepsTheWholeRowOnThatOrbit() {
        const Scenario scenario =
            small(with(preset("26-islands-in-chaos"), {{"poincare_added", std::vector{0.4, 1.0}}}));
        const auto analysis = computed<PoincareAnalysis>(scenario);
        Scenario played = with(scenario, {{"poincare_transient", 0.0}});
        played.parameters = analysis->playAt({0.4, 1}).value();
        QCOMPARE(played.bodyCount(), 64U);
        const Point own = computed<PoincareAnalysis>(played)->points().front().points->at(2);
        VERIFY_NEAR(own.x, analysis->points().back().points->at(2).x, 1e-10);
        VERIFY_NEAR(own.y, analysis->points().back().points->at(2).y, 1e-10);
    }

    void theMapHoldsEachDropsOwnExponent() {
        const Scenario scenario = scenarioOf(
            "bowl",
            {{"map_size", 37.0}, {"map_bounces", 400.0}, {"map_zoom", std::vector{-1.0, 1.0, -0.1, 1.6}}});
        const ValueGrid grid = computed<MapAnalysis>(scenario)->grid();
        const auto map = scenario.model->abilities.dropMap(scenario.parameters);
        for (std::size_t cell = 0; cell < grid.values.size(); ++cell) {
            const Point drop = grid.centreOf(cell);
            Exponent found;
            map->exponents({&drop, 1}, 400, {&found, 1});
            const double own = found.value;
            QCOMPARE(grid.values[cell], own);
            QCOMPARE(std::isnan(own), drop.y < 1 && std::hypot(drop.x, drop.y - 1) > 1);
            if (drop.x == 0 && drop.y > 0.6) {
                VERIFY_NEAR(own, centreExponent(drop.y, 1, 9.81), 0.02);
            }
        }
    }

    void theDiagramShowsTheOrbitAndItsExponent() {
        const Scenario table =
            with(preset("37-period-doubling"),
                 {{"bifurcation_values", 5.0}, {"bifurcation_range", std::vector{0.13, 0.143}}});
        const double frequency = table.parameters.number("table_frequency");
        const auto analysis = computed<BifurcationAnalysis>(table);
        QVERIFY(analysis->doublings().empty());
        QCOMPARE(analysis->sweepColumns().size(), 5U);
        for (const SweepColumn& column : analysis->sweepColumns()) {
            // It leaves at g/2f, of which the table's own speed is the share (1 − e)/(1 + e).
            VERIFY_NEAR(column.points->at(0).y, 9.81 / (2 * frequency) * (2.0 / 3), 1e-9);
            VERIFY_NEAR(column.growth.overall.value, std::log(0.5) * frequency, 0.01);
        }
        const Parameters played = analysis->playAt({0.1431, 0}).value();
        QCOMPARE(played.number("table_amplitude"), 0.143);
        QCOMPARE(played.number("velocity"), analysis->sweepColumns().back().settled.value()[1]);
    }

    void aLinearSpringNeverDoubles() {
        const auto analysis =
            computed<BifurcationAnalysis>(scenarioOf("spring", {{"drive_amplitude", 0.1},
                                                                {"damping", 0.05},
                                                                {"bifurcation_parameter", "drive_frequency"},
                                                                {"bifurcation_range", std::vector{1.9, 2.1}},
                                                                {"bifurcation_continue", true}}));
        QVERIFY(analysis->doublings().empty());
    }

    void valuesThatFailDoNotEndTheSweep() {
        const auto bowl = computed<BifurcationAnalysis>(small(scenarioOf(
            "bowl", {{"bifurcation_range", std::vector{0.0, 4.0}}, {"bifurcation_continue", true}})));
        QVERIFY(reported(*bowl, "invalid_values") ==
                Value(3.0)); // under the bowl, and twice over the ceiling
        QVERIFY(reported(*bowl, "points") == Value(60.0));
        const auto spring = computed<BifurcationAnalysis>(
            small(scenarioOf("spring", {{"bifurcation_parameter", "cubic_stiffness"},
                                        {"bifurcation_range", std::vector{-4000.0, 4000.0}}})));
        QVERIFY(reported(*spring, "empty_values") == Value(4.0));
        QVERIFY(reported(*spring, "points") == Value(50.0));
    }

    void theDefaultSweepIsTheDriveOrElseTheStartHeight() {
        QCOMPARE(sweepOf(preset("35-chaotic-table")).parameter->key, "table_amplitude");
        QCOMPARE(sweepOf(preset("52-chaotic-spring")).parameter->key, "drive_amplitude");
        QCOMPARE(sweepOf(scenarioOf("paddle")).parameter->key, "amplitude");
        QCOMPARE(sweepOf(scenarioOf("bowl")).parameter->key, "height");
    }

    void everyParameterOfEverySystemCanBeSwept() {
        for (const Model* model : catalogue()) {
            const Scenario plain = with(small(newScenario(*model)), {{"bifurcation_values", 3.0}});
            if (model->info.hasWaves) {
                QVERIFY(refusalOf("bifurcation", plain).contains("waves"));
                continue;
            }
            for (const ParameterSpec* spec : sweepableParameters(plain)) {
                const auto analysis =
                    computed<BifurcationAnalysis>(with(plain, {{"bifurcation_parameter", spec->key}}));
                QVERIFY2(!bitsOf(*analysis).empty(), spec->key.c_str());
            }
        }
    }

    void refusalsSayWhatToChange() {
        QVERIFY(refusalOf("poincare", scenarioOf("floor")).contains("\"table_amplitude\") above 0"));
        QVERIFY(refusalOf("poincare", scenarioOf("spring", {{"model", "cosine"}}))
                    .contains("\"force\" and Drive amplitude"));
        QVERIFY(refusalOf("lyapunov", scenarioOf("spring", {{"model", "stepped"}})).contains("to \"force\""));
        QVERIFY(refusalOf("lyapunov", scenarioOf("bowl", {{"duration", 0.0}})).contains("duration"));
        QVERIFY(refusalOf("map", scenarioOf("bowl", {{"gravity", 0.0}})).contains("\"gravity\") above 0"));
        QVERIFY(refusalOf("map", scenarioOf("paddle")).contains("bowl"));
        QVERIFY(refusalOf("poincare", scenarioOf("bowl", {{"poincare_points", 5e6}})).contains("limit"));
        QVERIFY(refusalOf("bifurcation", scenarioOf("bowl", {{"bifurcation_parameter", "hieght"}}))
                    .contains("mean \"height\""));
        QVERIFY(refusalOf("bifurcation", scenarioOf("bowl", {{"bifurcation_range", std::vector{4.0, 5.0}}}))
                    .contains("No value"));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 scenarioOf("bowl", {{"map_zoom", std::vector{1.0, 0.0, 0.0, 1.0}}}));
        QVERIFY_THROWS_EXCEPTION(InputError, scenarioOf("bowl", {{"poincare_added", std::vector{1.0}}}));
    }

    void threadsChangeNoBit() {
        const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 5);
        for (const Scenario& scenario : {scenarioOf("bowl"), scenarioOf("paddle"),
                                         preset("37-period-doubling"), preset("52-chaotic-spring")}) {
            for (const Instrument* instrument : instruments()) {
                if (refusalOf(instrument->name.c_str(), scenario).isEmpty()) {
                    const auto bitsOn = [&](int threads) {
                        const auto analysis = instrument->make(small(scenario), nullptr);
                        tbb::task_arena(threads).execute([&] { analysis->compute({}); });
                        return analysis->progress() == 1 ? bitsOf(*analysis) : std::vector<std::uint64_t>();
                    };
                    const auto one = bitsOn(1);
                    QVERIFY2(!one.empty() && one == bitsOn(5), instrument->name.c_str());
                }
            }
        }
    }

    void workOfHoursStopsWhenAsked() {
        const Scenario endless = scenarioOf("bowl", {{"duration", 1e12},
                                                     {"poincare_transient", 1e7},
                                                     {"poincare_orbits", 2000.0},
                                                     {"map_size", 2048.0},
                                                     {"map_bounces", 1e4},
                                                     {"bifurcation_values", 1e4},
                                                     {"bifurcation_transient", 1e6},
                                                     {"sweep_values", 1e4},
                                                     {"sweep_quantity", "time_to_rest"},
                                                     {"sweep_cycles", 1e6},
                                                     {"power_transient", 1e6},
                                                     {"return_transient", 1e7},
                                                     {"outcomes_size", 2048.0}});
        for (const Instrument* instrument : instruments()) {
            const auto analysis = instrument->make(endless, nullptr);
            {
                Job job;
                job.start([&] {
                    analysis->compute(Task::current()->stopToken());
                    return nullptr;
                });
                QVERIFY(!job.wait(20ms));
            }
            QVERIFY(analysis->progress() < 1);
        }
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
