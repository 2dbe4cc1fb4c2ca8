#include "tests/core/systems/bowl/bowl_support.h"

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

std::unique_ptr<TangentFlow> flowAt(const Parameters& parameters, const State& deviation, double t) {
    auto flow = bowlModel().abilities.tangentFlow(parameters, 0, deviation);
    while (!flow->advanceTo(t, 1000)) {
    }
    return flow;
}

State valueOf(const Deviation& deviation) {
    State state = deviation.direction;
    for (double& part : state) {
        part *= std::exp(deviation.logScale);
    }
    return state;
}

double exponentOf(const Parameters& parameters, double t) {
    return flowAt(parameters, {1, 0.3, 0.2, 0.1}, t)->deviation().logScale / t;
}

} // namespace

class BowlInstrumentsTest : public QObject {
    Q_OBJECT

private slots:
    void tangentFlowMatchesFiniteDifferences() {
        const std::array keys{"x", "height", "vx", "vy"};
        for (const char* shape : bowlShapes) {
            // Bounces on every surface; chatter into a slide; a slide that passes the rim.
            for (const auto& [e, vx, vy] : {std::array{1.0, 2.0, 3.0}, {0.3, 0.5, 0.0}, {0.0, 9.0, -7.0}}) {
                const Parameters start = bowlWith({{"shape", shape},
                                                   {"depth", 0.6},
                                                   {"ceiling", 1.2},
                                                   {"restitution", e},
                                                   {"x", -0.31},
                                                   {"vx", vx},
                                                   {"vy", vy}});
                for (std::size_t column = 0; column < keys.size(); ++column) {
                    State unit{};
                    unit[column] = 1;
                    const auto flow = flowAt(start, unit, 1.7);
                    QVERIFY(flow->sample() == sampleAt(start, 1.7));

                    constexpr double h = 1e-6;
                    const auto shifted = [&](double by) {
                        return sampleAt(start.with(keys[column], start.number(keys[column]) + by), 1.7).state;
                    };
                    State slope = shifted(h);
                    std::ranges::transform(slope, shifted(-h), slope.begin(),
                                           [](double a, double b) { return (a - b) / (2 * h); });
                    QVERIFY2(distance(valueOf(flow->deviation()), slope) < 1e-5 * (1 + distance(slope, {})),
                             (keys[column] + optionsOf(start)).c_str());
                }
            }
        }
    }

    void findsTheKnownExponents() {
        VERIFY_NEAR(exponentOf(bowlWith({{"radius", 320.5},
                                         {"ceiling", 700.0},
                                         {"height", 530.0},
                                         {"gravity", 100.0},
                                         {"x", 0.0}}),
                               1e5),
                    0.370, 0.0005);
        VERIFY_NEAR(exponentOf(bowlWith({{"height", 0.95}}), 1e5), 1.22, 0.02 * 1.22);
        VERIFY_NEAR(exponentOf(bowlWith({{"shape", "parabola"}}), 1e5), 0, 3e-4);
        VERIFY_NEAR(exponentOf(bowlWith({{"shape", "wedge"}}), 1e5), 0, 3e-4);
        VERIFY_NEAR(exponentOf(bowlWith({{"x", 0.0}, {"height", 0.4}}), 1e5), 0, 3e-4);
    }

    void tangentFlowSurvivesAnyScenario() {
        Dice dice(3);
        for (int trial = 0; trial < 2000; ++trial) {
            const Parameters parameters = dice.scenario();
            const double t = 10 * bowlModel().timeScale(parameters);
            const auto flow = bowlModel().abilities.tangentFlow(parameters, 0, {1, 1, 1, 1});
            if (flow->advanceTo(t, 3000)) {
                const Deviation deviation = flow->deviation();
                QVERIFY2(std::isfinite(deviation.logScale + distance(deviation.direction, {})),
                         optionsOf(parameters).c_str());
                QVERIFY2(flow->sample() == sampleAt(parameters, t), optionsOf(parameters).c_str());
            }
        }
    }

    void dropMapAgreesWithTheTangentFlow() {
        const std::vector<Point> drops{{0.3, 0.95}, {0.9, 0.01}, {-0.55, 1.8}, {0.1, 0.3}, {1.2, 1.5}};
        for (const char* shape : bowlShapes) {
            for (const double e : {1.0, 0.95}) {
                const auto map = bowlModel().abilities.dropMap(
                    bowlWith({{"shape", shape}, {"depth", 0.7}, {"restitution", e}}));
                std::vector<Exponent> rates(drops.size());
                map->exponents(drops, 10, rates);
                for (std::size_t i = 0; i < drops.size(); ++i) {
                    const std::optional<Parameters> start = map->dropAt(drops[i]);
                    QCOMPARE(start.has_value(), i != 1 && i != 4);
                    QCOMPARE(std::isnan(rates[i].value), !start);
                    if (start) {
                        const double t = eventsUntil(*start, 15).at(9).after.t;
                        const State d = valueOf(flowAt(*start, {1}, t)->deviation());
                        const double size =
                            distance({d[0], d[1], d[2] / std::sqrt(9.81), d[3] / std::sqrt(9.81)}, {});
                        VERIFY_NEAR(rates[i].value, std::log(size) / t, 1e-6);
                    }
                }
            }
        }
    }

    void dropMapLastsForManyBounces() {
        // Over the centre the offset grows by the larger root of μ² + 6μ + 1 in each flight from h = R.
        const std::vector<Point> drops(300, {0, 1});
        std::vector<Exponent> rates(drops.size());
        bowlModel().abilities.dropMap(bowlWith({}))->exponents(drops, 5000, rates);
        VERIFY_NEAR(rates.back().value, std::log(3 + std::sqrt(8)) / std::sqrt(8 / 9.81), 1e-3);
        bowlModel().abilities.dropMap(bowlWith({{"restitution", 0.5}}))->exponents(drops, 5000, rates);
        QVERIFY(std::isfinite(rates.back().value));
    }

    void sectionStartsWhereItIsAsked() {
        Dice dice(4);
        for (const char* shape : bowlShapes) {
            for (const double depth : {0.5, 1.4}) {
                const auto section = bowlModel().abilities.section(
                    bowlWith({{"shape", shape}, {"depth", depth}, {"height", 1.5}, {"balls", 256.0}}));
                const Box box = section->bounds();
                QVERIFY(!section->startAt({1.01 * box.x.high, 0}) && !section->startAt({0.1, box.y.high}));
                for (int trial = 0; trial < 50; ++trial) {
                    const Point point{dice.between(box.x.low, box.x.high), dice.between(-1, 1)};
                    const Sample start = sampleAt(section->startAt(point).value(), 0);
                    VERIFY_NEAR(start.energy.total(), 1.5 * 9.81, 1e-12);
                    VERIFY_NEAR(section->project(start).x, point.x, 1e-10);
                    VERIFY_NEAR(section->project(start).y, point.y, 1e-10);
                }
            }
        }
        const auto halfLength = [](const char* shape, double depth) {
            return bowlModel()
                .abilities.section(bowlWith({{"shape", shape}, {"depth", depth}, {"height", 2.5}}))
                ->bounds()
                .x.high;
        };
        VERIFY_NEAR(halfLength("circle", 1), std::numbers::pi / 2, 1e-14);
        VERIFY_NEAR(halfLength("ellipse", 2), 9.688448220547675 / 4, 1e-13);
        VERIFY_NEAR(halfLength("ellipse", 0.5), 9.688448220547675 / 8, 1e-13);
        VERIFY_NEAR(halfLength("parabola", 1), 1.478942857544597, 1e-13);
    }

    void resumesFromAnyState() {
        for (const char* shape : bowlShapes) {
            for (const double e : {1.0, 0.3}) {
                const Parameters start = bowlWith({{"shape", shape}, {"depth", 0.5}, {"restitution", e}});
                const Parameters resumed =
                    bowlModel().abilities.resume(start, sampleAt(start, 2).state).value();
                VERIFY_NEAR(distance(sampleAt(resumed, 1).state, sampleAt(start, 3).state), 0, 1e-9);
                QVERIFY(!bowlModel().abilities.resume(start, {0.9, 0.01}));
            }
        }
    }

    void followsASpacingOf1eMinus60() {
        // Off the axis the distance must follow the tangent flow for as long as that stays on the true path.
        const Parameters pair = bowlWith({{"precision", "100"}, {"balls", 2.0}, {"spacing", 1e-60}});
        const auto aside = bowlModel().start(pair);
        runTo(*aside, 8);
        const State linear = valueOf(flowAt(bowlWith({}), {1}, 8)->deviation());
        VERIFY_NEAR(aside->offset(0, 1).x / linear[0], 1e-60, 1e-66);
        VERIFY_NEAR(aside->meanSpacing() / std::hypot(linear[0], linear[1]), 1e-60, 1e-66);

        // Over the centre it is multiplied by 3 + √8 in each period, here through 55 decades.
        const auto centred = bowlModel().start(pair.with("x", 0.0).with("height", 1.0));
        for (int periods = 8; periods <= 72; periods += 8) {
            runTo(*centred, periods * std::sqrt(8 / 9.81));
            VERIFY_NEAR(std::log10(2 * centred->meanSpacing()), -60 + periods * std::log10(3 + std::sqrt(8)),
                        1e-6);
        }
    }

    void finerRunsStartFromTheSameBits() {
        const Parameters row = bowlWith({{"balls", 256.0}});
        const auto coarse = bowlModel().start(row);
        const auto finer = bowlModel().abilities.startFiner(row, 7);
        const auto exact =
            bowlModel().start(bowlWith({{"x", coarse->sample(7).state[0]}, {"precision", "100"}}));
        for (Simulation* simulation : {coarse.get(), finer.get(), exact.get()}) {
            runTo(*simulation, 40);
        }
        VERIFY_NEAR(distance(finer->sample(0).state, exact->sample(0).state), 0, 1e-4);
        QVERIFY(distance(coarse->sample(7).state, exact->sample(0).state) > 1e-2);
        QVERIFY(bowlModel().abilities.startFiner(row.with("precision", "32"), 7));
        QVERIFY(!bowlModel().abilities.startFiner(row.with("precision", "100"), 7));
    }

    void advisesOnSpacing() {
        QVERIFY(bowlModel().abilities.advise(bowlModel().defaults()).empty());
        for (const auto& [spacing, precision] :
             {std::pair{1e-20, "32"}, {1e-60, "100"}, {1e-200, "double"}}) {
            const auto advice =
                bowlModel().abilities.advise(bowlWith({{"balls", 1e5}, {"spacing", spacing}}));
            const Parameters remedy = advice.at(0).remedy.value();
            QCOMPARE(remedy.text("precision"), precision);
            QVERIFY(bowlModel().check(remedy).empty() && bowlModel().abilities.advise(remedy).empty());
        }
    }
};

QTEST_APPLESS_MAIN(BowlInstrumentsTest)
#include "bowl_instruments_test.moc"
