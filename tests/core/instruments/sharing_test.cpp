#include "core/base/parallel.h"
#include "core/instruments/bifurcation/sweep.h"
#include "core/instruments/catalogue.h"
#include "core/instruments/common/sharing.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/support/drawings.h"

#include <hwy/targets.h>

#include <bit>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr int runCount = 21; // fills no vector evenly
constexpr std::size_t plenty = 1'000'000;

/// Calls `check` on each instruction set, until it returns a fault.
template <class Check>
std::string faultOnAnyTarget(const Check& check) {
    std::string fault;
    for (std::int64_t targets = hwy::SupportedTargets(); targets != 0 && fault.empty();
         targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets);
        fault = check();
        hwy::SetSupportedTargetsForTest(0);
        fault += fault.empty() ? "" : std::string(" with ") + hwy::TargetName(targets & -targets);
    }
    return fault;
}

/// Each with its own size, gravity, loss and ceiling, and some with the law of their neighbour.
std::vector<Parameters> bowlStarts(const char* shape) {
    std::vector<Parameters> starts;
    starts.reserve(runCount);
    for (int i = 0; i < runCount; ++i) {
        const double height = 0.7 + 0.12 * i;
        starts.push_back(parametersOf(modelNamed("bowl"), {{"shape", shape},
                                                           {"balls", 1.0},
                                                           {"radius", i < 12 ? 1 : 0.5 + 0.1 * i},
                                                           {"depth", 0.8},
                                                           {"gravity", i < 9 ? 9.81 : 1.0 + i},
                                                           {"restitution", i % 3 == 0 ? 0.04 * i : 1},
                                                           {"ceiling", height + (i % 4 == 3 ? 0.01 : 5)},
                                                           {"x", 0.03 * i - 0.3},
                                                           {"height", height},
                                                           {"vx", 0.7 * (i % 5)}}));
    }
    return starts;
}

/// A billiard with a small exit, in two worlds; then a board of pegs, whose balls also slide.
std::vector<Parameters> arenaStarts() {
    const Pieces open = plus(sinai(), {asExit(segment({0.85, 0.1}, {0.85, 0.11}))});
    const Pieces board = plus(box({-1, -1.5}, {1.2, 1}), {pegs({-0.9, 0.5}, 15, 20, 0.02, {0.1, 0.09}),
                                                          asExit(segment({0, -1.4}, {1, -1.4}))});
    std::vector<Parameters> starts;
    starts.reserve(2 * std::size_t{runCount});
    for (int i = 0; i < runCount; ++i) {
        starts.push_back(arenaOf(
            open, {0.125, 0.125}, heading(0.3 * i) * 5,
            {{"gravity", 0.0}, {"ball_radius", i < 11 ? 0 : 0.04}, {"restitution", i < 11 ? 1 : 0.99}}));
    }
    for (int i = 0; i < runCount; ++i) {
        starts.push_back(arenaOf(board, {0.013 * i, 0.7}, {},
                                 {{"ball_radius", i < 11 ? 0 : 0.015}, {"restitution", i < 11 ? 0.9 : 0.3}}));
    }
    return starts;
}

double goalOf(std::size_t run) {
    return 20 + 0.37 * static_cast<double>(run);
}

/// The expected values are those of the solver for single balls.
std::string faultOfRuns(const Model& model, const std::vector<Parameters>& starts) {
    std::vector<std::unique_ptr<Simulation>> runs;
    std::vector<Goal> goals;
    goals.reserve(starts.size());
    for (const Parameters& start : starts) {
        goals.push_back({runs.emplace_back(model.start(start)).get(), goalOf(goals.size())});
    }
    if (!model.abilities.stepTogether(goals, 3) || model.abilities.stepTogether(goals, plenty)) {
        return "it does not tell whether the steps were enough";
    }
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const auto single = model.start(starts[i]);
        std::vector<Event> all;
        runTo(*single, goals[i].t, &all);
        std::vector<Event> rest;
        runTo(*runs[i], goals[i].t, &rest);
        const bool hasLeft = single->census() && single->census()->inside == 0;
        if (rest != (hasLeft ? std::vector{all.back()} : std::vector<Event>())) {
            return fmt::format("run {} has {} events left", i, rest.size());
        }
        if (runs[i]->sample(0) != single->sample(0) || runs[i]->eventCount() != single->eventCount() ||
            runs[i]->census() != single->census()) {
            return fmt::format("run {} differs", i);
        }
    }
    return {};
}

std::string faultOfFlows(const Model& model, const std::vector<Parameters>& starts) {
    constexpr int looks = 10;
    std::vector<std::unique_ptr<TangentFlow>> flows(starts.size());
    std::vector<std::unique_ptr<TangentFlow>> singles(starts.size());
    const auto flowOf = [&](const Parameters& start) { return genericFlow(model, start, 0); };
    std::ranges::transform(starts, flows.begin(), flowOf);
    std::ranges::transform(starts, singles.begin(), flowOf);
    std::size_t helped = 0;
    for (int look = 0; look <= looks; ++look) {
        std::vector<FlowGoal> goals;
        goals.reserve(flows.size());
        for (const auto& flow : flows) { // long enough at last that the deviation must be rescaled
            goals.push_back({flow.get(), goalOf(goals.size()) * look * look * look / 300});
        }
        model.abilities.deviateTogether(goals, plenty);
        for (std::size_t i = 0; i < flows.size(); ++i) {
            helped += flows[i]->advanceTo(goals[i].t, 1) && !singles[i]->advanceTo(goals[i].t, 1) ? 1 : 0;
            flows[i]->advanceTo(goals[i].t, plenty);
            singles[i]->advanceTo(goals[i].t, plenty);
            const auto tied = [](const TangentFlow& flow) {
                return std::tuple(flow.sample(), flow.deviation().direction, flow.deviation().logScale,
                                  flow.flights().logGrowth, flow.flights().contacts);
            };
            if (tied(*flows[i]) != tied(*singles[i])) {
                return fmt::format("flow {} differs at look {}", i, look);
            }
        }
    }
    return helped > starts.size() ? "" : fmt::format("vectors helped only {} times", helped);
}

std::vector<std::uint64_t> bitsOfRows(const char* instrument, const Scenario& scenario) {
    const auto analysis = instrumentNamed(instrument)->make(scenario, nullptr);
    analysis->compute({});
    std::vector<std::uint64_t> bits;
    analysis->writeRows([&](std::initializer_list<double> row) {
        for (const double number : row) {
            bits.push_back(std::bit_cast<std::uint64_t>(number + 0.0));
        }
    });
    return bits;
}

} // namespace

class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void bowlsKeepTheBitsOfSingleRuns() {
        for (const char* shape : {"circle", "ellipse", "parabola", "wedge"}) {
            const std::vector<Parameters> starts = bowlStarts(shape);
            VERIFY_NO_FAULT(faultOnAnyTarget([&] { return faultOfRuns(modelNamed("bowl"), starts); }));
            VERIFY_NO_FAULT(faultOnAnyTarget([&] { return faultOfFlows(modelNamed("bowl"), starts); }));
        }
    }

    void arenasKeepTheBitsOfSingleRuns() {
        const std::vector<Parameters> starts = arenaStarts();
        VERIFY_NO_FAULT(faultOnAnyTarget([&] { return faultOfRuns(arenaModel(), starts); }));
        VERIFY_NO_FAULT(faultOnAnyTarget([&] { return faultOfFlows(arenaModel(), starts); }));
    }

    void anArenasChaosMapIsThatOfSingleBalls() {
        // A piece that no ball can reach, and that vectors cannot take.
        const Pieces far{segment({-1.5, -1.5}, {-1.4, -1.5})};
        const Pieces barred = plus(far, {arc({-1.2, -1.2}, 0.1, 0, 1)});
        std::vector<Point> drops;
        drops.reserve(300);
        for (int i = 0; i < 300; ++i) {
            drops.push_back({0.003 * i + 0.01, 0.1});
        }
        const auto mapOf = [&](const Pieces& more, std::size_t bounces) {
            const Parameters parameters =
                arenaOf(plus(sinai(), more), {0.125, 0.125}, {0.6, 0.8}, {{"gravity", 0.0}});
            std::vector<Exponent> exponents(drops.size());
            arenaModel().abilities.dropMap(parameters)->exponents(drops, bounces, exponents);
            std::vector<double> values(drops.size());
            std::ranges::transform(exponents, values.begin(), &Exponent::value);
            return values;
        };
        for (const std::size_t bounces : {4U, 100U, 1000U}) {
            const std::vector<double> singly = mapOf(barred, bounces);
            QVERIFY(bounces < 100 || std::ranges::min(singly) > 0);
            VERIFY_NO_FAULT(
                faultOnAnyTarget([&] { return mapOf(far, bounces) == singly ? "" : "it differs"; }));
        }
    }

    void onlyRunsThatGainGoSideBySide() {
        const auto batchOf = [](const std::string& name, const char* key) {
            const Scenario scenario = with(preset(name), {{"bifurcation_parameter", key}});
            return batchSizeFor(scenario, std::array{bifurcationAxis.of(scenario)}, 10'000);
        };
        QVERIFY(batchOf("15-chaotic-circle", "gravity") > 1);
        QVERIFY(batchOf("52-chaotic-spring", "mass") > 1);
        QVERIFY(batchOf("92-sinai-billiard", "vx") > 1);
        QCOMPARE(batchOf("92-sinai-billiard", "restitution"), 1U); // each run would hold a world of its own
        QCOMPARE(batchOf("93-stadium", "vx"), 1U);
        QCOMPARE(batchOf("19-hundred-digits", "gravity"), 1U);
        QCOMPARE(batchOf("30-tennis-ball", "gravity"), 1U);
    }

    void instrumentsGiveTheRowsOfSingleRuns_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("instrument");
        QTest::addColumn<QString>("choice"); // the colour, or what is swept
        QTest::newRow("exponents of a bowl") << "15-chaotic-circle" << "outcomes" << "lyapunov";
        QTest::newRow("attractors of a bowl") << "18-bounce-then-slide" << "outcomes" << "attractor";
        QTest::newRow("exponents of a billiard") << "92-sinai-billiard" << "outcomes" << "lyapunov";
        QTest::newRow("times through pegs") << "91-galton-board" << "outcomes" << "escape_time";
        QTest::newRow("sweep of a bowl") << "16-ellipse" << "bifurcation" << "depth";
        QTest::newRow("sweep of a billiard") << "92-sinai-billiard" << "bifurcation" << "vx";
        QTest::newRow("sweep of a spring") << "52-chaotic-spring" << "bifurcation" << "velocity";
    }

    void instrumentsGiveTheRowsOfSingleRuns() {
        QFETCH(const QString, name);
        QFETCH(const QString, instrument);
        QFETCH(const QString, choice);
        Scenario scenario = with(
            preset(name.toStdString()),
            {{instrument == "outcomes" ? "outcomes_colour" : "bifurcation_parameter", choice.toStdString()},
             {"outcomes_size", 14.0},
             {"outcomes_cycles", 100.0},
             {"bifurcation_values", 60.0},
             {"bifurcation_points", 10.0}});
        const ThreadLimit fullBatches(1);
        const std::vector<std::uint64_t> shared = bitsOfRows(qPrintable(instrument), scenario);
        Model single = *scenario.model;
        single.abilities.sharesVectors = {};
        single.abilities.stepTogether = nullptr;
        single.abilities.deviateTogether = nullptr;
        scenario.model = &single;
        QVERIFY(shared.size() > 200);
        QVERIFY(shared == bitsOfRows(qPrintable(instrument), scenario));
    }
};

QTEST_APPLESS_MAIN(SharingTest)
#include "sharing_test.moc"
