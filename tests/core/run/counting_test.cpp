#include "core/base/parallel.h"
#include "core/format/scenario_file.h"
#include "core/instruments/bifurcation/bifurcation.h"
#include "core/run/exit_row.h"
#include "core/run/run.h"
#include "core/systems/arena/event_kind.h"
#include "tests/support/checks.h"

#include <numbers>
#include <numeric>

using namespace bouncelab;
using namespace bouncelab::testing;
using namespace std::chrono_literals;

namespace {

constexpr double pi = std::numbers::pi;

Scenario preset(const std::string& name, Changes changes = {}) {
    Scenario scenario = loadScenario(BOUNCELAB_SOURCE_DIR "/resources/presets/" + name + ".bounce");
    scenario.parameters = changed(scenario.parameters, changes);
    return scenario;
}

std::shared_ptr<const Frame> frameAt(Run& run, double t) {
    while (!run.advanceTo(t, WallClock::now() + 2ms)) {
    }
    return run.frame();
}

std::vector<Event> eventsOf(const Scenario& scenario, arena::EventKind kind) {
    std::vector<Event> events;
    runTo(*scenario.model->start(scenario.parameters), scenario.duration(), &events);
    std::erase_if(events, [kind](const Event& event) { return !arena::is(event, kind); });
    std::ranges::stable_sort(events, {}, [](const Event& event) { return event.after.t; });
    return events;
}

/// The time spent in the cells whose middles pass a test.
double secondsWhere(const Cells& cells, const std::function<bool(Point)>& test) {
    const auto middle = [&](Interval range, std::size_t index) {
        return range.low +
               range.length() * (static_cast<double>(index) + 0.5) / static_cast<double>(cells.side);
    };
    double sum = 0;
    for (std::size_t i = 0; i < cells.values.size(); ++i) {
        sum += test({middle(cells.region.x, i % cells.side), middle(cells.region.y, i / cells.side)})
                   ? cells.values[i]
                   : 0;
    }
    return sum;
}

std::optional<ExitRow> rowOf(const std::vector<Box>& boxes, std::vector<std::size_t> counts) {
    std::vector<ExitPlace> exits;
    std::ranges::transform(boxes, std::back_inserter(exits),
                           [](const Box& box) { return ExitPlace{.box = box}; });
    return ExitRow::of(exits, {.exits = std::move(counts)});
}

} // namespace

class CountingTest : public QObject {
    Q_OBJECT

private slots:
    void theNormalCurveMeetsABinomialWhateverTheGaps_data() {
        QTest::addColumn<double>("width");
        QTest::newRow("touching") << 0.5;
        QTest::newRow("apart") << 0.2;
    }
    void theNormalCurveMeetsABinomialWhateverTheGaps() {
        QFETCH(double, width);
        constexpr std::size_t tosses = 36;
        std::vector<Box> boxes;
        std::vector<std::size_t> counts;
        for (std::size_t heads = 0, ways = 1; heads <= tosses;
             ways = ways * (tosses - heads) / (heads + 1), ++heads) {
            const double x = -0.5 * static_cast<double>(heads); // drawn from right to left
            boxes.push_back({{x - width / 2, x + width / 2}, {1, 1}});
            counts.push_back(ways);
        }
        const auto row = rowOf(boxes, counts);
        QVERIFY(row && row->hasEqualBins() && !row->isUpright());
        VERIFY_NEAR(row->mean(), -9, 1e-12);
        VERIFY_NEAR(row->spread(), 1.5, 1e-12);
        // De Moivre's curve is 1/(4n) too high in the middle, and nearer elsewhere.
        for (const ExitRow::Bin& bin : row->bins()) {
            VERIFY_NEAR(width * row->normalAt(bin.sides.middle()), static_cast<double>(counts[bin.exit]),
                        static_cast<double>(counts[tosses / 2]) / (3.9 * tosses));
        }
    }

    void onlyExitsSideBySideMakeARow() {
        const std::vector<std::size_t> ones{1, 1, 1};
        const auto upright = rowOf({{{5, 5}, {0, 1}}, {{5, 5}, {1, 2}}, {{5, 5}, {2, 4}}}, ones);
        QVERIFY(upright && upright->isUpright() && !upright->hasEqualBins());
        QVERIFY(rowOf({{{0, 1.05}, {0, 0.1}}, {{1, 1.9}, {0.1, 0.2}}, {{2, 3}, {0, 0}}}, ones));
        QVERIFY(!rowOf({{{0, 1}, {0, 0}}, {{1, 2}, {0, 0}}}, {1, 1}));
        QVERIFY(!rowOf({{{0, 1}, {0, 0}}, {{1, 2}, {3, 3}}, {{2, 3}, {0, 0}}}, ones));
        QVERIFY(!rowOf({{{0, 0}, {0, 1}}, {{0, 1}, {0, 0}}, {{1, 1}, {0, 1}}}, ones));
    }

    void countsAndTheShareInsideAgreeWithTheEvents() {
        const Scenario scenario = preset("91-galton-board", {{"balls", 300.0}});
        const std::vector<Event> exits = eventsOf(scenario, arena::EventKind::Exit);
        Run run(scenario, {.divergence = false});
        const auto frame = frameAt(run, scenario.duration());
        for (std::size_t i = 0; const ExitPlace& exit : frame->stage->exits()) {
            QCOMPARE(frame->census->exits[i++],
                     static_cast<std::size_t>(std::ranges::count(exits, exit.piece, &Event::piece)));
        }
        const Recording recording = run.takeRecording();
        QVERIFY(exits.size() == 300 && recording.world.at(0).points().size() > 100);
        for (const Point point : recording.world[0].points()) {
            double released = 0;
            while (released < 300 && released * scenario.parameters.number("interval") <= point.x) {
                ++released;
            }
            const auto gone =
                std::ranges::count_if(exits, [&](const Event& exit) { return exit.after.t <= point.x; });
            VERIFY_NEAR(point.y, 100 * (1 - static_cast<double>(gone) / released), 1e-10);
        }
    }

    void aBouncingBallSpendsItsTimeAsTheParabolaSays() {
        Run run(preset("98-fermi-wall", {{"balls", 1.0},
                                         {"start", "row"},
                                         {"vy", 0.0},
                                         {"y", 0.9},
                                         {"gravity", 9.81},
                                         {"pieces.0.shake_y", 0.0}}),
                {.divergence = false, .presence = true});
        const double flights = 400 * std::sqrt(2 * 0.9 / 9.81);
        const Presence cells = frameAt(run, flights)->presence;
        for (const double share : {0.3, 0.5, 0.8}) {
            const double edge =
                std::lerp(cells->region.y.low, cells->region.y.high, std::round(share * 256) / 256);
            VERIFY_NEAR(secondsWhere(*cells, [edge](Point at) { return at.y > edge; }) / flights,
                        std::sqrt(1 - edge / 0.9), 0.01);
        }
    }

    void presenceHasTheSameBitsByAnyWayThere() {
        const Scenario scenario = preset("91-galton-board", {{"balls", 2500.0}, {"interval", 0.001}});
        Run straight(scenario, {.divergence = false, .presence = true});
        const Cells expected = [&] {
            const ThreadLimit one(1);
            return *frameAt(straight, 2.5)->presence;
        }();
        QVERIFY(std::ranges::max(expected.values) > 0);

        Run played(scenario, {.keyframes = true, .presence = true});
        for (const double t : {0.01, 0.4, 2.4, 9.0, 0.0, 1.0, 6.0}) {
            frameAt(played, t);
        }
        const auto back = frameAt(played, 2.5);
        frameAt(played, 4);
        QVERIFY(*back->presence == expected);
    }

    void aChartThatOpensLateHasTheWholePast() {
        Scenario scenario = preset("92-sinai-billiard", {{"balls", 2500.0}, {"start", "row"}});
        Run always(scenario, {.presence = true});
        const auto expected = frameAt(always, 3);

        Scenario closed = scenario;
        closed.view.set("chart_density", false);
        closed.view.set("chart_divergence", false);
        Run late(closed, {.keyframes = true, .presence = true, .thrifty = true});
        QVERIFY(!frameAt(late, 3)->presence);
        QVERIFY(late.takeRecording().meanDivergence.points().empty());
        QVERIFY(late.restyle(scenario));
        QVERIFY(*frameAt(late, 3)->presence == *expected->presence);
        QVERIFY(std::ranges::equal(late.takeRecording().meanDivergence.points(),
                                   always.takeRecording().meanDivergence.points()));
    }

    void theGaltonBoardMakesABell() {
        const Scenario scenario = preset("91-galton-board");
        Run run(scenario, {.divergence = false});
        const auto frame = frameAt(run, scenario.duration());
        const auto row = ExitRow::of(frame->stage->exits(), *frame->census);
        QVERIFY(row && frame->census->inside + frame->census->waiting + frame->census->escaped == 0);
        double misplaced = 0;
        for (const ExitRow::Bin& bin : row->bins()) {
            misplaced += std::abs(static_cast<double>(bin.count) -
                                  bin.sides.length() * row->normalAt(bin.sides.middle())) /
                         2;
        }
        QVERIFY2(misplaced < 0.04 * static_cast<double>(scenario.bodyCount()),
                 qPrintable(QString::number(misplaced)));
    }

    void noBallEntersTheCaustic() {
        Run run(preset("95-ellipse-caustics"), {.divergence = false, .presence = true});
        const Presence cells = frameAt(run, 30)->presence;
        const auto within = [&](double size) {
            return secondsWhere(
                *cells, [size](Point at) { return std::hypot(at.x / std::sqrt(0.8), at.y / 0.4) < size; });
        };
        QCOMPARE(within(0.985), 0.0);
        QVERIFY(within(1.015) > 0);
    }

    void theLorentzGasHasItsMeanFreePath() {
        const Scenario scenario = preset("97-lorentz-gas", {{"balls", 500.0}});
        const auto gas = scenario.model->start(scenario.parameters);
        runTo(*gas, 400);
        VERIFY_NEAR(500 * 400 / static_cast<double>(gas->eventCount()), (std::sqrt(0.75) - pi * 0.09) / 0.6,
                    0.01);
    }

    void theLoopNeedsTwoAndAHalfRadii() {
        const Scenario scenario = preset("99-loop");
        const std::vector<Event> exits = eventsOf(scenario, arena::EventKind::Exit);
        QVERIFY(exits.size() == 1 && exits[0].body == 1);
        const std::vector<Event> lifts = eventsOf(scenario, arena::EventKind::Lift);
        const auto fall = std::ranges::find(lifts, 0U, &Event::body);
        QVERIFY(fall != lifts.end() && std::ranges::count(lifts, 2U, &Event::body) == 0);
        VERIFY_NEAR(fall->after.state[1], (2 * 2.0 + 1) / 3, 1e-6);
    }

    void theCycloidWinsFromAnyHeight() {
        const Scenario scenario = preset("99-race");
        const std::vector<Event> exits = eventsOf(scenario, arena::EventKind::Exit);
        QVERIFY(exits.size() == 3 && exits[2].body == 0);
        VERIFY_NEAR(exits[0].after.t, pi * std::sqrt(0.5 / 9.81), 3e-4);
        VERIFY_NEAR(exits[1].after.t, pi * std::sqrt(0.5 / 9.81), 3e-4);
        const double drop = scenario.parameters.number("bodies.1.y");
        const double length = std::hypot(pi / 2 - scenario.parameters.number("bodies.1.x"), drop);
        VERIFY_NEAR(exits[2].after.t, length * std::sqrt(2 / (9.81 * drop)), 1e-9);
    }

    void aSweepVariesANumberOfAPiece() {
        Scenario scenario = preset("92-sinai-billiard");
        scenario.analysis.set("bifurcation_parameter", "pieces.4.radius");
        scenario.analysis.set("bifurcation_range", std::vector{0.1, 0.4});
        scenario.analysis.set("bifurcation_channel", "x");
        scenario.analysis.set("bifurcation_values", 4.0);
        scenario.analysis.set("bifurcation_continue", true);
        BifurcationAnalysis analysis(scenario);
        analysis.compute({});
        QCOMPARE(analysis.columns().front(), "pieces.4.radius");
        QCOMPARE(analysis.sweepColumns().size(), 4U);
        for (const SweepColumn& column : analysis.sweepColumns()) {
            QCOMPARE(column.continued, column.value > 0.1);
            QVERIFY(std::hypot(column.settled.value()[0] - 0.5, column.settled.value()[1] - 0.5) >=
                    column.value);
        }
        VERIFY_NEAR(analysis.playAt({0.29, 0}).value().number("pieces.4.radius"), 0.3, 1e-15);
    }

    void aSweepFindsTheShakeAndRefusesWhatIsNoNumber() {
        Scenario scenario = preset("98-fermi-wall");
        QCOMPARE(sweepOf(scenario).parameter->key, "pieces.0.shake_y");
        scenario.analysis.set("bifurcation_parameter", "pieces.1.restitution"); // which is unset
        QVERIFY(sweepOf(scenario).from == 0 && sweepOf(scenario).to == 1);
        for (const auto& [path, words] : {std::pair{"pieces.7.x1", "numbered from 0 to 1"},
                                          {"pieces.0.name", "cannot be swept"},
                                          {"pieces.1.shake_frequency", "cannot be swept"},
                                          {"pieces.0.radius", "pieces.0"}}) {
            scenario.analysis.set("bifurcation_parameter", path);
            const QString refusal = refusalThrownBy([&] { sweepOf(scenario); });
            QVERIFY2(refusal.contains(words), qPrintable(refusal));
        }
    }
};

QTEST_APPLESS_MAIN(CountingTest)
#include "counting_test.moc"
