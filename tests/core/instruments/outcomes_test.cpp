#include "core/base/errors.h"
#include "core/instruments/catalogue.h"
#include "core/instruments/outcomes/outcome_map.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/support/checks.h"
#include "tests/support/runge_kutta.h"

#include <QTest>
#include <fmt/ranges.h>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

std::vector<std::vector<double>> rowsOf(const Analysis& analysis) {
    std::vector<std::vector<double>> rows;
    analysis.writeRows([&](std::initializer_list<double> row) { rows.emplace_back(row); });
    return rows;
}

Scenario mapOf(Scenario scenario, const char* x, Interval across, const char* y, Interval up,
               const char* colour, double size) {
    return with(std::move(scenario), {{"outcomes_x", x},
                                      {"outcomes_x_range", std::vector{across.low, across.high}},
                                      {"outcomes_y", y},
                                      {"outcomes_y_range", std::vector{up.low, up.high}},
                                      {"outcomes_colour", colour},
                                      {"outcomes_size", size}});
}

struct Escape {
    double piece = 0;
    double time = 0;
};

/// A ray among the three discs, until it reaches the circle of exits.
Escape traced(Point place, Point velocity) {
    const std::array<Point, 3> discs{
        {{-0.5, -0.5 / std::sqrt(3)}, {0.5, -0.5 / std::sqrt(3)}, {0, 1 / std::sqrt(3)}}};
    const auto meets = [&](Point centre, double radius, double side) {
        const double along = dot(place - centre, velocity);
        const double rest = dot(place - centre, place - centre) - radius * radius;
        return (-along + side * std::sqrt(along * along - dot(velocity, velocity) * rest)) /
               dot(velocity, velocity);
    };
    for (double time = 0;;) {
        double step = meets({}, 1.1, 1);
        const Point* hit = nullptr;
        for (const Point& disc : discs) {
            if (const double t = meets(disc, 0.4, -1); t > 1e-9 && t < step) {
                step = t;
                hit = &disc;
            }
        }
        place = place + velocity * step;
        time += step;
        if (hit == nullptr) { // the exits follow each other from the top, anticlockwise
            return {3 + std::floor(std::fmod(std::atan2(place.y, place.x) + 1.5 * pi, 2 * pi) / (2 * pi / 3)),
                    time};
        }
        const Point normal = unit(place - *hit);
        velocity = velocity - normal * (2 * dot(velocity, normal));
    }
}

} // namespace

class OutcomesTest : public QObject {
    Q_OBJECT

private slots:
    void theBasinsOfTheDoubleWellAreThoseOfAPlainIntegration() {
        const auto map =
            computed<OutcomeMap>(with(preset("59-basins-of-the-double-well"), {{"outcomes_size", 36.0}}));
        const auto heights = std::get<std::vector<double>>(reported(*map, "attractor_heights"));
        QVERIFY(reported(*map, "attractor_cycles") == Value(std::vector{1.0, 1.0}));
        VERIFY_NEAR(heights[0], -heights[1], 1e-6); // by symmetry
        const PlainSpring plain{-1, 1, 0.25, 0.22, 1};
        const auto rows = rowsOf(*map);
        QCOMPARE(rows.size(), 36U * 36U);
        const auto meanHeight = [&](Point start, int stepsInCycle) {
            Point state = plain.after(start, 0, 80 * pi, 40 * stepsInCycle);
            double mean = 0;
            for (int step = 0; step < 100; ++step) {
                state = plain.step(state, 2 * pi * step / 100, 2 * pi / 100);
                mean += state.x / 100;
            }
            return mean;
        };
        // Close to the border, the error of the coarser steps is enough to change the basin.
        int refined = 0;
        for (const std::vector<double>& row : rows) {
            const double height = heights.at(static_cast<std::size_t>(row[2]) - 1);
            if (std::abs(meanHeight({row[0], row[1]}, 600) - height) > 1e-3) {
                VERIFY_NEAR(meanHeight({row[0], row[1]}, 9600), height, 1e-3);
                ++refined;
            }
        }
        QVERIFY(refined < 13); // 1%
    }

    void fewCyclesStillFillBothBasins() {
        const auto kinds = computed<OutcomeMap>(with(preset("59-basins-of-the-double-well"),
                                                     {{"outcomes_size", 96.0}, {"outcomes_cycles", 20.0}}))
                               ->kinds();
        // By symmetry the two are about equally large.
        QVERIFY(kinds.at(0).share > 0.45 && kinds.at(1).share > 0.45);
    }

    void withoutADriveTheAttractorsAreTheTwoPlacesOfRest() {
        const Scenario still =
            with(preset("59-basins-of-the-double-well"), {{"drive_force", 0.0}, {"outcomes_size", 12.0}});
        const auto kinds = computed<OutcomeMap>(still)->kinds();
        QCOMPARE(kinds.size(), 2U);
        QVERIFY(kinds[0].name != kinds[1].name && kinds[0].share == 0.5);
        QVERIFY(kinds[0].name == "Rest at 1 m" || kinds[0].name == "Rest at −1 m");
        // Over a parameter they move, and are known by their height.
        for (const auto& row : rowsOf(*computed<OutcomeMap>(
                 mapOf(still, "stiffness", {-3, -1}, "height", {-1, 1}, "attractor", 4)))) {
            VERIFY_NEAR(row[2], std::copysign(std::sqrt(-row[0]), row[1]), 1e-5);
        }
    }

    void exitsAndTimesAreThoseOfATracedRay() {
        const Scenario discs = with(preset("97-basins-of-three-discs"), {{"outcomes_size", 40.0}});
        const auto exits = rowsOf(*computed<OutcomeMap>(discs));
        const auto times = rowsOf(*computed<OutcomeMap>(with(discs, {{"outcomes_colour", "escape_time"}})));
        QCOMPARE(exits.size(), 1600U);
        for (std::size_t i = 0; i < exits.size(); ++i) {
            const Escape expected = traced({exits[i][0], -0.5}, {exits[i][1], 1});
            QCOMPARE(exits[i][2], expected.piece);
            VERIFY_NEAR(times.at(i)[2], expected.time, 1e-7);
        }
    }

    void thePeriodDoublesWhereTheorySays() {
        // Γ is set last, so that it holds whatever the other axis does to gravity.
        const Scenario table = with(preset("34-one-bounce-a-cycle"), {{"outcomes_cycles", 2000.0}});
        const double doubling = std::hypot(pi / 3, 2.5 / 2.25);
        const auto rows = rowsOf(*computed<OutcomeMap>(
            mapOf(table, "table_gamma", {1.42, 1.62}, "gravity", {9.8, 9.82}, "period", 4)));
        QCOMPARE(rows.size(), 16U);
        for (const std::vector<double>& row : rows) {
            QCOMPARE(row[2], row[0] < doubling ? 1.0 : 2.0);
        }
    }

    void aLinearSpringHasItsExponentAndPeriodEverywhere() {
        const auto over = [](const char* colour) {
            return rowsOf(*computed<OutcomeMap>(
                mapOf(scenarioOf("spring"), "damping", {0.05, 0.5}, "mass", {0.5, 2}, colour, 5)));
        };
        for (const std::vector<double>& row : over("lyapunov")) {
            VERIFY_NEAR(row[2], -row[0] / 2, std::max(3 * row[3], 1e-6));
            QVERIFY(row[3] < 0.01);
        }
        for (const std::vector<double>& row : over("period")) {
            VERIFY_NEAR(row[2], 2 * pi / std::sqrt(40 / row[1] - row[0] * row[0] / 4), 1e-6);
        }
    }

    void aBallThatRestsHasAnAttractorAndNoExponent() {
        const Scenario floor = scenarioOf("floor", {{"outcomes_size", 3.0}});
        QCOMPARE(computed<OutcomeMap>(floor)->kinds().at(0).name, "Rest at 0 m");
        const ValueGrid exponents =
            computed<OutcomeMap>(with(floor, {{"outcomes_colour", "lyapunov"}}))->grid();
        QCOMPARE(std::ranges::count_if(exponents.values, [](double value) { return std::isnan(value); }), 9);
    }

    /// That joined parts give the bits of one run would also hold if they were ignored.
    void whatAPartHasFoundIsNotComputedAgain() {
        const Scenario spring = with(preset("57-resonance-curve"), {{"outcomes_size", 4.0},
                                                                    {"outcomes_colour", "period"},
                                                                    {"sweep_values", 4.0},
                                                                    {"bifurcation_values", 4.0}});
        const Scenario bowl =
            scenarioOf("bowl", {{"map_size", 4.0}, {"map_zoom", std::vector{0.1, 0.5, 0.5, 0.9}}});
        for (const auto& [name, scenario] :
             {std::pair{"outcomes", spring}, {"sweep", spring}, {"bifurcation", spring}, {"map", bowl}}) {
            // What a part finds under another gravity and damping must show in the whole.
            const Scenario other = name == std::string("map") ? with(scenario, {{"gravity", 1.0}})
                                                              : with(scenario, {{"damping", 0.001}});
            const auto part = instrumentNamed(name)->make(other, nullptr);
            dynamic_cast<Divisible&>(*part).limitTo({2, 4});
            part->compute({});
            const auto plain = instrumentNamed(name)->make(scenario, nullptr);
            plain->compute({});
            const auto whole = instrumentNamed(name)->make(scenario, nullptr);
            QVERIFY(dynamic_cast<Divisible&>(*whole).adopt(dynamic_cast<Divisible&>(*part).kept()));
            whole->compute({});
            const auto texts = [](const Analysis& analysis) { return fmt::format("{}", rowsOf(analysis)); };
            QVERIFY2(texts(*whole) != texts(*plain), name);
            QCOMPARE(fmt::format("{}", rowsOf(*whole).back()), fmt::format("{}", rowsOf(*plain).back()));
        }
    }

    void aZoomSetsTheRegionAndAClickPlaysItsCell() {
        const Scenario discs =
            with(preset("97-basins-of-three-discs"),
                 {{"outcomes_size", 4.0}, {"outcomes_zoom", std::vector{0.0, 0.04, 0.2, 0.6}}});
        const auto map = computed<OutcomeMap>(discs);
        const Parameters played = map->playAt({0.011, 0.59}).value();
        VERIFY_NEAR(played.number("x"), 0.015, 1e-15);
        VERIFY_NEAR(played.number("vx"), 0.55, 1e-15);
        QVERIFY(!map->playAt({0.05, 0.3}));
        QVERIFY_THROWS_EXCEPTION(InputError, OutcomeMap{with(discs, {{"outcomes_y", "x"}})});
        QVERIFY_THROWS_EXCEPTION(InputError, OutcomeMap{scenarioOf("spring", {{"outcomes_colour", "exit"}})});
    }
};

QTEST_GUILESS_MAIN(OutcomesTest)
#include "outcomes_test.moc"
