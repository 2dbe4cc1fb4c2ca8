#include "core/instruments/bifurcation/sweep.h"
#include "core/instruments/map/chaos_map.h"
#include "core/instruments/poincare/poincare.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/core/systems/arena/arena_support.h"

#include <boost/math/special_functions/ellint_2.hpp>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

Scenario scenarioWith(const Parameters& parameters, Changes changes) {
    Scenario scenario = newScenario(arenaModel());
    scenario.parameters = parameters;
    return with(scenario, changes);
}

/// Compares the tangent flow with the difference of two runs.
std::string tangentFault(const Parameters& parameters, const State& way, double t) {
    constexpr double step = 1e-7;
    const auto endFrom = [&](double shift) {
        Parameters shifted = parameters;
        for (std::size_t i = 0; const char* key : {"x", "y", "vx", "vy", "spin"}) {
            shifted.set(key, parameters.number(key) + shift * way[i++]);
        }
        return Played(shifted, t).end().state;
    };
    const auto flow = arenaModel().abilities.tangentFlow(parameters, 0, way);
    while (!flow->advanceTo(t, 1000)) {
    }
    const auto [direction, logScale] = flow->deviation();
    for (std::size_t i = 0; i < 5; ++i) {
        const double difference = (endFrom(step)[i] - endFrom(-step)[i]) / (2 * step);
        if (std::string fault =
                miss(direction[i] * std::exp(logScale), difference, 1e-4 * std::exp(logScale));
            !fault.empty()) {
            return fault;
        }
    }
    return {};
}

} // namespace

class ArenaInstrumentsTest : public QObject {
    Q_OBJECT

private slots:
    void deviationFollowsTwoRunsThroughBounces() {
        const Pieces room =
            plus(box({-1, 0}, {1, 2}),
                 {curve({-1, 0.8}, {-0.5, -0.2}, {0.3, 0.6}, {0.6, 0.1}), ellipse({0.5, 1}, {0.3, 0.15}, 0.5),
                  shaken(circle({-0.4, 1.1}, 0.15), {0.03, 0.02}, 2),
                  shaken(arc({0.6, 0.6}, 0.35, -2, 0), {0, 0.02}, 3)});
        for (int i = 0; i < 60; ++i) {
            const Parameters parameters =
                arenaOf(room, {-0.8 + 0.027 * i, 1.7}, heading(i),
                        {{"ball_radius", i % 2 * 0.05}, {"restitution", i % 3 == 0 ? 0.8 : 1.0}});
            VERIFY_NO_FAULT(tangentFault(parameters, {0.6, 0.3, -0.5, 0.4}, 0.9));
        }
    }

    void deviationFollowsTwoRunsAlongATrack() {
        // Along a floor, up a ramp, off its end, and against a wall; then over a hill that lets go.
        const Pieces park{segment({-2, 0}, {0, 0}), arc({0, 1}, 1, -pi / 2, -0.8),
                          segment({1.5, -5}, {1.6, 5}), segment({-2, 0}, {-2, 1})};
        for (const double t : {0.1, 0.4, 0.7, 1.0}) {
            VERIFY_NO_FAULT(
                tangentFault(arenaOf(park, {-1, 0.1}, {4, 0}, {{"ball_radius", 0.1}}), {0.6, 0, 0.8, 0}, t));
            VERIFY_NO_FAULT(
                tangentFault(arenaOf(park, {-1, 0.1}, {-4, 0}, {{"ball_radius", 0.1}, {"restitution", 0.5}}),
                             {0.6, 0, 0.8, 0}, 2 * t));
            VERIFY_NO_FAULT(
                tangentFault(arenaOf({ellipse({}, {1, 0.5})}, {0, 0.6}, {0.5, 0}, {{"ball_radius", 0.1}}),
                             {0, 0, 1, 0}, 1.5 * t));
        }
    }

    void deviationFollowsTwoRunsThroughRoughBounces() {
        const Pieces room = plus(box({-1, 0}, {1, 2}), {ellipse({0.5, 1}, {0.3, 0.15}, 0.5),
                                                        shaken(circle({-0.4, 1.1}, 0.15), {0.03, 0.02}, 2)});
        for (int i = 0; i < 60; ++i) {
            const Parameters parameters = arenaOf(room, {-0.8 + 0.027 * i, 1.7}, heading(i),
                                                  {{"ball_radius", 0.05},
                                                   {"restitution", 0.9},
                                                   {"spin", 30 * std::sin(i)},
                                                   {"friction", i % 2 == 0 ? 0.1 : 0.8},
                                                   {"tangential_restitution", i % 3 * 0.5}});
            VERIFY_NO_FAULT(tangentFault(parameters, {0.6, 0.3, -0.5, 0.4, 2}, 1.2));
        }
    }

    void deviationFollowsTwoRunsThatSlideAndRoll() {
        const Pieces park{segment({-2, 0}, {0, 0}), arc({0, 1}, 1, -pi / 2, 0), segment({-2, 0}, {-2, 1})};
        const Pieces dish{shaken(ellipse({0, 0.5}, {1.5, 0.5}), {0.02, 0.01}, 1.5)};
        const Pieces hill{ellipse({0, -0.5}, {1, 0.5})};
        for (const double friction : {0.05, 0.3, 1.5}) {
            for (const double t : {0.1, 0.45, 0.8, 1.3, 2.1}) {
                const auto fault = [&](const Pieces& pieces, Point place, Point velocity, double spin,
                                       State way) {
                    const Parameters parameters = arenaOf(
                        pieces, place, velocity,
                        {{"ball_radius", 0.1}, {"restitution", 0.3}, {"friction", friction}, {"spin", spin}});
                    const std::string text = tangentFault(parameters, way, t);
                    return text.empty() ? text
                                        : fmt::format("{} at {} s: {}", friction, t, text) +
                                              Played(parameters, t).story().toStdString();
                };
                VERIFY_NO_FAULT(fault(park, {-1, 0.1}, {3, 0}, 5, {0.6, 0, 0.8, 0, 3}));
                VERIFY_NO_FAULT(fault(park, {-1.8, 0.1}, {-1, 0}, 60, {0.6, 0, 0.8, 0, 3}));
                VERIFY_NO_FAULT(fault(hill, {0, 0.1}, {0.5, 0}, 8, {0, 0, 1, 0, 3}));
                VERIFY_NO_FAULT(fault(dish, {0.9, 0.3}, {1, 0}, -20, {0.6, 0.3, -0.5, 0.4, 2}));
            }
        }
    }

    void mapFeelsFrictionAndSpin() {
        const Parameters rough = arenaOf(
            sinai(), {0.1, 0.2}, {0.6, 0.8},
            {{"gravity", 0.0}, {"ball_radius", 0.03}, {"friction", 5.0}, {"tangential_restitution", 1.0}});
        const auto exponentOf = [](const Parameters& parameters) {
            std::array<Exponent, 1> exponent;
            arenaModel().abilities.dropMap(parameters)->exponents(std::array{Point{0.1, 0.2}}, 12, exponent);
            return exponent[0].value;
        };
        QVERIFY(std::abs(exponentOf(rough) - exponentOf(rough.with("friction", 0.0))) > 0.01);
        QVERIFY(std::abs(exponentOf(rough) - exponentOf(rough.with("spin", 20.0))) > 0.01);
    }

    void roughBallBetweenTwoDiscsIsStableWhereASmoothOneIsNot() {
        // Straight to and fro between two discs. Without slip, the orbit is stable while they are near
        // (Wojtkowski).
        const Parameters smooth =
            arenaOf({circle({-1.1, 0}, 1), circle({1.1, 0}, 1)}, {}, {1, 0},
                    {{"gravity", 0.0}, {"ball_radius", 0.05}, {"tangential_restitution", 1.0}});
        const Parameters rough = smooth.with("friction", 1.0);
        // A flight of 0.1 m between bends of 1.05 m.
        VERIFY_NEAR(exponentFor(scenarioWith(smooth, {{"duration", 100.0}})).value,
                    std::acosh(1 + 0.1 / 1.05) / 0.1, 0.05);
        VERIFY_NEAR(exponentFor(scenarioWith(rough, {{"duration", 100.0}})).value, 0, 0.05);
        QCOMPARE(Played(rough.with("y", 1e-4), 100).simulation->census()->inside, 1U);
        QCOMPARE(Played(smooth.with("y", 1e-4), 100).simulation->census()->inside, 0U);
    }

    void exponentsAreTheKnownOnes() {
        const Exponent inStadium = exponentFor(scenarioWith(
            arenaOf(stadium(), {0.2, 0.1}, {0.6, 0.8}, {{"gravity", 0.0}}), {{"duration", 3e5}}));
        VERIFY_NEAR(inStadium.value, 0.43, 0.005);
        const Exponent inBowl =
            exponentFor(scenarioWith(arenaOf({circle({0, 1}, 1)}, {0.3, 0.95}, {}), {{"duration", 1e5}}));
        VERIFY_NEAR(inBowl.value, 1.22, 0.02 * 1.22);
        const auto inEllipse = computed<LyapunovAnalysis>(scenarioWith(
            arenaOf({ellipse({}, {1, 0.6})}, {0.1, 0.4}, {1, 0.1}, {{"gravity", 0.0}}), {{"duration", 1e4}}));
        QCOMPARE(std::get<std::string>(reported(*inEllipse, "verdict")), "regular");
    }

    void frictionlessSwingHasNoNegativeExponent() {
        for (int i = 1; i < 20; ++i) {
            const Point start = Point{0, 1} + heading(0.05 * i - pi / 2);
            const Exponent exponent = exponentFor(
                scenarioWith(arenaOf({arc({0, 1}, 1, pi, 2 * pi)}, start, {}), {{"duration", 100.0}}));
            QVERIFY(exponent.low() <= 0 && !exponent.isClearlyNegative());
        }
    }

    void sweepOfASidewaysShakePlotsX() {
        const Pieces walls{shaken(segment({0, -1}, {0, 1}), {0.02, 0}, 1), segment({1, -1}, {1, 1})};
        QCOMPARE(sweepOf(scenarioWith(arenaOf(walls, {0.5, 0}, {1, 0}, {{"gravity", 0.0}}), {}))
                     .channel.quantity.key,
                 "x");
    }

    void ballThatLeavesHasNoVerdict() {
        const auto analysis = computed<LyapunovAnalysis>(
            scenarioWith(arenaOf({asExit(segment({-1, 0}, {1, 0}))}, {0, g / 2}, {}), {{"duration", 100.0}}));
        QVERIFY2(analysis->finding().starts_with("No verdict: the ball leaves after about 1"),
                 analysis->finding().c_str());
    }

    void sectionHasBirkhoffsCoordinates() {
        // Each bounce in a circle has the same angle, and moves on by the arc of its chord.
        const Parameters round =
            arenaOf({segment({5, 0}, {5, 3}), circle({}, 2)}, {0, -1}, {1, 0}, {{"gravity", 0.0}});
        const auto section = arenaModel().abilities.section(round);
        VERIFY_NEAR(section->bounds().x.high, 3 + 4 * pi, 1e-14);
        for (int i = 0; const Event& event : Played(round, 100).events) {
            const Point dot = section->project(event.after);
            VERIFY_NEAR(std::remainder(dot.x - 3 - 2 * (-pi / 6 + 2 * pi / 3 * i++), 4 * pi), 0, 1e-10);
            VERIFY_NEAR(dot.y, 0.5, 1e-12);
        }
        const auto oval = arenaModel().abilities.section(arenaOf({ellipse({}, {1, 0.6})}, {}, {1, 0}));
        VERIFY_NEAR(oval->bounds().x.high, 4 * boost::math::ellint_2(0.8), 1e-13);
    }

    void sectionStartsOrbitsInTheRoom() {
        const Pieces room =
            plus(stadium(), {pegs({-0.5, 0.3}, 2, 2, 0.1, {0.6, 0.6}), ellipse({1.2, 0}, {0.3, 0.2})});
        const Parameters parameters =
            arenaOf(room, {-1.2, 0}, {0.6, 0.8}, {{"gravity", 0.0}, {"ball_radius", 0.02}});
        const auto section = arenaModel().abilities.section(parameters);
        for (int i = 0; i < 200; ++i) {
            const Point seed{section->bounds().x.high * (i + 0.5) / 200, std::sin(i) * 0.99};
            const std::optional<Parameters> start = section->startAt(seed);
            QVERIFY(start);
            VERIFY_AT(section->project(arenaModel().start(*start)->sample(0)), seed.x, seed.y, 1e-10);
            const Played run(*start, 50);
            QVERIFY(std::ranges::any_of(run.events, [](const Event& event) { return *event.piece < 4; }) &&
                    run.simulation->census()->inside == 1);
        }
    }

    void sectionSaysWhyThereIsNone() {
        const Pieces walls{shaken(segment({-1, 0}, {1, 0}), {0, 0.1}, 1),
                           shaken(segment({-1, 2}, {1, 2}), {0, 0.1}, 1.5)};
        const QString refusal = refusalThrownBy(
            [&] { computed<PoincareAnalysis>(scenarioWith(arenaOf(walls, {0, 1}, {}), {})); });
        QVERIFY2(refusal.contains("different frequencies"), qPrintable(refusal));
    }

    void mapAgreesWithTheBowlsOwn() {
        const Model& bowl = modelNamed("bowl");
        const auto own = bowl.abilities.dropMap(bowl.defaults());
        const auto drawn = arenaModel().abilities.dropMap(arenaOf({circle({0, 1}, 1)}, {0, 0.5}, {}));
        for (int i = 0; i < 50; ++i) {
            const std::array drop{Point{0.5 * std::sin(i + 1), 0.3 + 0.013 * i}};
            std::array<Exponent, 2> rates;
            own->exponents(drop, 12, std::span(rates).first(1));
            drawn->exponents(drop, 12, std::span(rates).last(1));
            VERIFY_NEAR(rates[1].value, rates[0].value, 1e-5);
        }
        std::array<Exponent, 1> outside;
        drawn->exponents(std::array{Point{0.9, 0.1}}, 12, outside);
        QVERIFY(std::isnan(outside[0].value));
    }
};

QTEST_APPLESS_MAIN(ArenaInstrumentsTest)
#include "arena_instruments_test.moc"
