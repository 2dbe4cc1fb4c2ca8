#include "core/format/scenario_file.h"
#include "core/orbits/orbit_choice.h"
#include "core/systems/bowl/bowl_model.h"
#include "tests/support/checks.h"

#include <numbers>
#include <random>

using namespace bouncelab;
using testing::Changes;
using testing::parametersOf;

namespace {

constexpr double g = 9.81;
constexpr State sideDrop{0.3, 0.95};

std::shared_ptr<const OrbitFinder> finderOf(Changes changes = {}) {
    return bowlModel().abilities.orbitFinder(parametersOf(bowlModel(), changes));
}

PeriodicOrbit member(const OrbitFinder& finder, OrbitFamily family, double end) {
    return finder.orbit({family, end}).value();
}

/// How far the real simulation is from its start after one period. Velocities count over √g.
double missAfterPeriod(const OrbitFinder& finder, const PeriodicOrbit& orbit) {
    const auto run = bowlModel().start(finder.launch(orbit).value().with("balls", 1.0));
    runTo(*run, orbit.period);
    const State end = run->sample(0).state;
    return std::hypot(end[0] - orbit.start[0], end[1] - orbit.start[1],
                      std::hypot(end[2] - orbit.start[2], end[3] - orbit.start[3]) / std::sqrt(g));
}

double growth(const PeriodicOrbit& orbit) {
    return std::abs(orbit.multipliers.values()[0]);
}

} // namespace

class OrbitsTest : public QObject {
    Q_OBJECT

private slots:
    void verticalOrbitFollowsTheory() {
        // R is the radius of curvature at the bottom: radius²/depth for an ellipse, half that for a parabola.
        for (const auto& [shape, curvatureRadius] :
             {std::pair{"circle", 2.0}, {"ellipse", 4 / 1.6}, {"parabola", 2 / 1.6}}) {
            const auto finder =
                finderOf({{"shape", std::string(shape)}, {"radius", 2.0}, {"depth", 1.6}, {"ceiling", 9.0}});
            for (const double share : {0.01, 0.25, 0.49, 0.51, 0.8, 3.0}) {
                const double h = share * curvatureRadius;
                const PeriodicOrbit orbit = member(*finder, OrbitFamily::Vertical, h);
                VERIFY_NEAR(orbit.period, 2 * std::sqrt(2 * h / g), 1e-13);
                for (const std::complex<double> mu : orbit.multipliers.values()) {
                    VERIFY_NEAR(std::abs(mu * mu - (2 - 8 * share) * mu + 1.0), 0, 1e-10);
                    QCOMPARE(mu.imag() != 0, share < 0.5);
                }
                QCOMPARE(orbit.multipliers.stability(),
                         share < 0.5 ? Stability::Stable : Stability::Unstable);
            }
            QCOMPARE(member(*finder, OrbitFamily::Vertical, curvatureRadius / 2).multipliers.stability(),
                     Stability::Marginal);
            const std::vector<Interval> stable = finder->stableEnds(OrbitFamily::Vertical);
            QCOMPARE(stable.size(), 1U);
            VERIFY_NEAR(stable[0].high, curvatureRadius / 2, 1e-8);
        }
    }

    void twoBounceOrbitIsStableBelow45Degrees() {
        const auto finder = finderOf();
        for (const double degrees : {5.0, 20.0, 40.0, 44.9, 45.1, 60.0, 85.0}) {
            const double angle = degrees * std::numbers::pi / 180;
            const PeriodicOrbit orbit = member(*finder, OrbitFamily::TwoBounce, std::sin(angle));
            const State& s = orbit.start;
            const double impactSpeedSquared =
                s[2] * s[2] + s[3] * s[3] + 2 * g * (s[1] - 1 + std::cos(angle));
            VERIFY_NEAR(impactSpeedSquared, g / std::cos(angle), 1e-10);
            VERIFY_NEAR(orbit.multipliers.product, 1, 1e-10);
            QCOMPARE(orbit.multipliers.stability(), degrees < 45 ? Stability::Stable : Stability::Unstable);
        }
        const std::vector<Interval> stable = finder->stableEnds(OrbitFamily::TwoBounce);
        QCOMPARE(stable.size(), 1U);
        VERIFY_NEAR(stable[0].high, std::sqrt(0.5), 1e-8);
    }

    void orbitsOfEveryShapeCloseInTheSimulation() {
        for (const char* shape : {"circle", "ellipse", "parabola", "wedge"}) {
            const auto finder = finderOf({{"shape", std::string(shape)}, {"depth", 0.7}});
            VERIFY_NEAR(missAfterPeriod(*finder, member(*finder, OrbitFamily::TwoBounce, 0.6)), 0, 1e-12);
            std::size_t found = 0;
            for (const State& state : {State{0.3, 0.68}, State{0.3, 1.4}}) {
                for (const std::size_t bounces : {1, 2, 3, 4, 5, 8, 12}) {
                    for (const PeriodicOrbit& orbit : finder->search(state, bounces)) {
                        const State& s = orbit.start;
                        QCOMPARE(orbit.bounces, bounces);
                        VERIFY_NEAR((s[2] * s[2] + s[3] * s[3]) / 2 + g * s[1], g * state[1], 1e-12);
                        VERIFY_NEAR(orbit.multipliers.product, 1, 1e-8);
                        VERIFY_NEAR(missAfterPeriod(*finder, orbit), 0, 1e-10 * growth(orbit));
                        ++found;
                    }
                }
            }
            QVERIFY2(found >= 5, shape);
        }
    }

    void searchFindsTheKnownOrbits() {
        // The right-angle orbit's energy is g·(1 − c + 1/(2c)), with c = cos θ.
        const double cosine = (0.05 + std::sqrt(0.05 * 0.05 + 2)) / 2;
        const double period = 4 * std::sqrt(cosine / g);
        // The second start stays on the axis for ever.
        for (const State& state : {sideDrop, State{0, 0.95}}) {
            const auto pairs = finderOf()->search(state, 2);
            QCOMPARE(
                std::ranges::count_if(pairs, [&](auto& o) { return std::abs(o.period - period) < 1e-10; }),
                1);
        }
        // A high and a low arc join the points at ±45°. They leave at α and 90° − α, with v²·sin 2α = √2·g.
        const double speedSquared = 2 * g * (1.1 - 1 + std::sqrt(0.5));
        const double loop = 2 * std::sqrt(speedSquared + std::sqrt(2.0) * g) / g;
        QVERIFY(std::ranges::any_of(finderOf()->search({0.3, 1.1}, 2),
                                    [&](auto& o) { return std::abs(o.period - loop) < 1e-10; }));
        VERIFY_NEAR(finderOf()->search(sideDrop, 1).at(0).multipliers.sum, 2 - 8 * 0.95, 1e-9);
        QVERIFY(finderOf()->search({0.01, 0.1}, 2).empty());
        QVERIFY(finderOf()->search({}, 2).empty());
        QVERIFY(!finderOf({{"gravity", 0.0}})->search({0.3, 0.95, 1, 2}, 2).empty());
    }

    void offsetsFollowTheMultipliers() {
        // Sampled once a period, a small offset is a·μ₁ⁿ + b·μ₂ⁿ plus a drift along the orbit. The drift is
        // linear in n, so second differences obey d[n+2] = (μ₁ + μ₂)·d[n+1] − d[n].
        const auto finder = finderOf({{"balls", 2.0}, {"spacing", 1e-20}, {"precision", std::string("32")}});
        std::vector<PeriodicOrbit> orbits = finder->search(sideDrop, 3);
        QVERIFY(!orbits.empty());
        for (const double end : {0.3, 0.6, 0.8}) {
            orbits.push_back(member(*finder, OrbitFamily::Vertical, end));
            orbits.push_back(member(*finder, OrbitFamily::TwoBounce, end));
        }
        for (const PeriodicOrbit& orbit : orbits) {
            const auto run = bowlModel().start(finder->launch(orbit).value());
            std::vector<double> x;
            for (int turn = 0; turn < 5; ++turn) {
                runTo(*run, turn * orbit.period);
                x.push_back(run->offset(0, 1).x);
            }
            const auto d = [&](std::size_t n) { return x[n + 2] - 2 * x[n + 1] + x[n]; };
            VERIFY_NEAR((d(2) + d(0)) / d(1), orbit.multipliers.sum, 1e-5 * growth(orbit));
        }
    }

    void foundOrbitFollowsItsEndPointAndIsSaved() {
        const auto finder = finderOf();
        const PeriodicOrbit found = finder->search(sideDrop, 3).at(0);
        const PeriodicOrbit moved = finder->moved(found, found.endPoint.y + 0.01);
        VERIFY_NEAR(moved.endPoint.y, found.endPoint.y + 0.01, 1e-10);
        VERIFY_NEAR(missAfterPeriod(*finder, moved), 0, 1e-10);

        Scenario scenario = newScenario(bowlModel());
        scenario.view = withOrbit(scenario.view, moved.choice);
        const Scenario loaded = parseScenario(scenarioText(scenario), "saved");
        VERIFY_NEAR(finder->orbit(chosenOrbit(loaded.view)).value().period, moved.period, 1e-12);
        for (const std::vector<double>& bad : {std::vector<double>{},
                                               {1, 2},
                                               {9, 9, 0, 0, 2},
                                               {0, 0.5, 0, 0, 1e9},
                                               {0, 0.5, 1e30, 1e30, -2}}) {
            QVERIFY(!finder->orbit(chosenOrbit(loaded.view.with("found_orbit", bad))));
        }
    }

    void launchClosesUpARowThatWouldNotFit() {
        const auto finder = finderOf({{"x", 0.0}, {"spacing", 0.005}});
        QCOMPARE(finder->launch(member(*finder, OrbitFamily::Vertical, 0.8)).value().number("spacing"),
                 0.005);
        const Parameters low = finder->launch(member(*finder, OrbitFamily::Vertical, 0.02)).value();
        QCOMPARE(low.count("balls"), 256U);
        QVERIFY(low.number("spacing") < 0.005 && bowlModel().check(low).empty());
    }

    void obstaclesComeWithRemedies() {
        for (const auto& finder : {finderOf({{"restitution", 0.9}}), finderOf({{"gravity", 0.0}}),
                                   finderOf({{"shape", std::string("parabola")}, {"depth", 0.05}})}) {
            const Parameters mended = finder->obstacle(OrbitFamily::TwoBounce).value().remedy.value();
            QVERIFY(!bowlModel().abilities.orbitFinder(mended)->obstacle(OrbitFamily::TwoBounce));
        }
        QVERIFY(finderOf({{"shape", std::string("wedge")}})->obstacle(OrbitFamily::Vertical));
    }

    void anyBowlGivesFiniteOrbitsAndValidLaunches() {
        std::mt19937_64 random(7); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
        const auto decades = [&](double n) {
            return std::pow(10, std::uniform_real_distribution(-n, n)(random));
        };
        for (std::size_t trial = 0; trial < 80; ++trial) {
            const double radius = decades(6);
            const double depth = radius * decades(2);
            const double ceiling = std::max(radius, depth) * (1 + decades(1));
            const auto finder =
                finderOf({{"shape", bowlModel().defaults().spec("shape").choices[trial % 4].key},
                          {"radius", radius},
                          {"depth", depth},
                          {"ceiling", ceiling},
                          {"gravity", decades(6)},
                          {"x", 0.0},
                          {"height", ceiling / 2},
                          {"spacing", 1e-6 * radius}});
            std::vector<PeriodicOrbit> orbits = finder->search({0.1 * radius, ceiling / 2}, 1 + trial % 5);
            for (const OrbitFamily family : {OrbitFamily::Vertical, OrbitFamily::TwoBounce}) {
                for (const double end : {0.0, 0.4 * radius, 1e10}) {
                    if (!finder->obstacle(family)) {
                        orbits.push_back(member(*finder, family, end));
                    }
                }
            }
            for (const PeriodicOrbit& orbit : orbits) {
                QVERIFY(orbit.period > 0 && std::isfinite(growth(orbit)));
                QVERIFY(bowlModel().check(finder->launch(orbit).value()).empty());
            }
        }
    }
};

QTEST_APPLESS_MAIN(OrbitsTest)
#include "orbits_test.moc"
