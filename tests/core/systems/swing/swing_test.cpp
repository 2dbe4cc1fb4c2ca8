#include "core/base/errors.h"
#include "core/engine/solid_stage.h"
#include "core/instruments/common/following.h"
#include "core/instruments/lyapunov/lyapunov.h"
#include "core/systems/spatial/spatial_parameters.h"
#include "core/systems/swing/swing_model.h"
#include "tests/support/checks.h"
#include "tests/support/reference_case.h"

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using enum spatial::Column;
using std::numbers::pi;

namespace {

using Six = Eigen::Matrix<double, 6, 1>;

Parameters swingWith(Changes changes) {
    return parametersOf(swingModel(), changes);
}

State stateAt(const Parameters& parameters, double t) {
    const auto run = swingModel().start(parameters);
    runTo(*run, t);
    return run->sample(0).state;
}

/// One Runge–Kutta step of the default spring, which shares nothing with the product's series.
Six plainStep(const Six& state, double h) {
    const auto rate = [](const Six& at) {
        const Vector3 place = at.head<3>();
        Six change;
        change << at.tail<3>(), Vector3(0, -9.81, 0) - 29.43 * (1 - 1 / place.norm()) * place;
        return change;
    };
    const Six a = rate(state);
    const Six b = rate(state + h / 2 * a);
    const Six c = rate(state + h / 2 * b);
    return state + h / 6 * (a + 2 * b + 2 * c + rate(state + h * c));
}

Six plainStart(const Parameters& parameters) {
    return Six(spatial::startOf(parameters).data());
}

} // namespace

class SwingTest : public QObject {
    Q_OBJECT

private slots:
    void passesTheReferenceCases() {
        QCOMPARE(referenceCases("swing").size(), 2);
        for (const std::string& name : referenceCases("swing")) {
            VERIFY_NO_FAULT(referenceFault(name));
        }
    }

    void conservesEnergyAndTheTurningAboutTheAxis() {
        const auto run = swingModel().start(swingWith({{"x", 0.4}, {"y", -2.35}, {"vz", 0.7}}));
        const double energy = run->sample(0).energy.total();
        VERIFY_NEAR(energy, 0.245 - 9.81 * 2.35 + 29.43 / 2 * std::pow(std::hypot(0.4, 2.35) - 1, 2), 1e-13);
        runTo(*run, 1000);
        const State state = run->sample(0).state;
        VERIFY_NEAR(run->sample(0).energy.total(), energy, 1e-11);
        VERIFY_NEAR(state[Z] * state[Vx] - state[X] * state[Vz], -0.28, 1e-12);
        QCOMPARE(run->eventCount(), 0);
    }

    void followsClosedFormsAtAnyScale() {
        for (const auto& [length, stiffness] : {std::pair{1.0, 29.43}, {1e-3, 1e8}, {1e3, 0.05}}) {
            // A cone: the spring holds the weight and turns the ball.
            const double distance = length + 2 * 9.81 / stiffness;
            const double radius = distance * std::sqrt(0.75);
            const double rate = std::sqrt(2 * 9.81 / distance);
            const State state = stateAt(swingWith({{"length", length},
                                                   {"stiffness", stiffness},
                                                   {"x", radius},
                                                   {"y", -distance / 2},
                                                   {"vz", rate * radius}}),
                                        20 / rate);
            VERIFY_NEAR(state[X] / radius, std::cos(20), 1e-9);
            VERIFY_NEAR(state[Z] / radius, std::sin(20), 1e-9);
        }
        // With no length it is harmonic in every direction.
        const State state = stateAt(
            swingWith({{"length", 0.0}, {"stiffness", 4.0}, {"gravity", 0.0}, {"x", 1.0}, {"y", 0.0}}), 10);
        VERIFY_NEAR(state[X], std::cos(20), 1e-13);
    }

    void passesThroughThePivot() {
        // Without gravity it swings about −1 with the amplitude 2 until it reaches 0, and then about +1.
        const Parameters parameters =
            swingWith({{"gravity", 0.0}, {"stiffness", 1.0}, {"x", 0.0}, {"y", -3.0}});
        const double quarter = 2 * pi / 3;
        VERIFY_NEAR(stateAt(parameters, 2 * quarter)[Y], 3, 1e-12);
        VERIFY_NEAR(stateAt(parameters, 40 * quarter + 1)[Y], -1 - 2 * std::cos(1), 1e-11);
        const auto flow = swingModel().abilities.tangentFlow(parameters, 0, {1, 1, 1, 0, 0, 0});
        QCOMPARE(Effort({}, 10).advance(*flow, 3), Ending::Stopped);
        QVERIFY_THROWS_EXCEPTION(InputError, swingWith({{"x", 0.0}, {"y", 0.0}}));
    }

    void planeOfTheSwingTurnsInEqualSteps() {
        const auto run = swingModel().start(swingWith({{"x", 0.04}, {"y", -1.58}, {"vz", 0.03}}));
        // The direction of the furthest swing between two spells of bouncing.
        std::vector<double> planes;
        State furthest{};
        double lastWide = 0;
        while (planes.size() < 6) {
            runTo(*run, run->time() + 0.002);
            const State state = run->sample(0).state;
            const double aside = std::hypot(state[X], state[Z]);
            lastWide = aside > 0.2 ? run->time() : lastWide;
            furthest = aside > std::max(0.2, std::hypot(furthest[X], furthest[Z])) ? state : furthest;
            if (furthest != State{} && run->time() > lastWide + 3) {
                planes.push_back(std::atan2(furthest[Z], furthest[X]));
                furthest = {};
            }
        }
        const double step = std::remainder(planes[1] - planes[0], pi);
        QVERIFY(std::abs(step) > 0.3);
        for (std::size_t i = 2; i < planes.size(); ++i) {
            VERIFY_NEAR(std::remainder(planes[i] - planes[i - 1], pi), step, 0.02);
        }
    }

    void sectionMatchesAPlainIntegratorInAnyUprightPlane() {
        std::vector<Point> expected;
        for (Six state = plainStart(swingWith({{"x", 0.6}, {"y", -2.0}})); expected.size() < 8;) {
            const Six next = plainStep(state, 2e-4);
            if (state[X] < 0 && next[X] >= 0) {
                Six onAxis = state;
                for (int refinement = 0; refinement < 3; ++refinement) {
                    onAxis = plainStep(onAxis, -onAxis[X] / onAxis[Vx]);
                }
                expected.push_back({onAxis[Y], onAxis[Vy]});
            }
            state = next;
        }
        for (const auto& [x, z] : {std::pair{0.6, 0.0}, {0.36, -0.48}, {0.0, 0.6}}) {
            std::vector<Point> dots;
            QCOMPARE(followDots(swingModel(), swingWith({{"x", x}, {"y", -2.0}, {"z", z}}), expected.size(),
                                {}, [&](Point dot) { dots.push_back(dot); }),
                     Ending::Complete);
            for (std::size_t i = 0; i < expected.size(); ++i) {
                VERIFY_NEAR(dots[i].x, expected[i].x, 1e-9);
                VERIFY_NEAR(dots[i].y, expected[i].y, 1e-9);
            }
        }
    }

    void sectionKeepsItsEnergyAndNeedsAPlane() {
        const Parameters parameters = swingWith({{"x", 0.6}, {"y", -2.0}});
        const auto section = swingModel().abilities.section(parameters);
        const Sample seeded = swingModel().start(section->startAt({-1.2, 1}).value())->sample(0);
        VERIFY_NEAR(seeded.energy.total(), swingModel().start(parameters)->sample(0).energy.total(), 1e-13);
        QVERIFY((section->project(seeded) == Point{-1.2, 1}) && !section->startAt({-1.2, 9}));
        QVERIFY(swingModel().abilities.section(swingWith({{"vz", 0.1}})) == nullptr);
        QCOMPARE(followDots(swingModel(), swingWith({{"x", 0.0}}), 3, {}, [](Point /*dot*/) {}),
                 Ending::Quiet);
    }

    void deviationIsTheDifferenceOfTwoRuns() {
        const Parameters parameters = swingWith({{"x", 0.4}, {"y", -2.0}, {"vz", 0.5}, {"damping", 0.1}});
        const State direction{0.3, -0.5, 0.2, 0.4, 0.1, -0.6};
        const auto flow = swingModel().abilities.tangentFlow(parameters, 0, direction);
        QCOMPARE(Effort({}, 10).advance(*flow, 8), Ending::Complete);
        const auto shifted = [&](double by) {
            State start = spatial::startOf(parameters);
            std::ranges::transform(start, direction, start.begin(),
                                   [by](double a, double b) { return a + by * b; });
            return stateAt(spatial::startedFrom(parameters, start).value(), 8);
        };
        for (std::size_t column = 0; column < direction.size(); ++column) {
            VERIFY_NEAR(flow->deviation().direction[column],
                        (shifted(1e-6)[column] - shifted(-1e-6)[column]) / 2e-6, 1e-6);
        }
    }

    void exponentMatchesTwoPlainRuns() {
        const auto growthOf = [](Changes changes, double duration) {
            Scenario scenario = scenarioOf(swingModel(), changes);
            scenario.about.set("duration", duration);
            LyapunovAnalysis analysis(scenario);
            analysis.compute({});
            return analysis.result().growth;
        };
        constexpr int seconds = 20000;
        Six first = plainStart(swingWith({{"x", 0.1}, {"y", -2.4}}));
        Six second = first + Six::Constant(1e-8 / std::sqrt(6));
        double logGrowth = 0;
        for (int i = 0; i < seconds; ++i) {
            for (int step = 0; step < 500; ++step) {
                first = plainStep(first, 0.002);
                second = plainStep(second, 0.002);
            }
            const double grown = (second - first).norm() / 1e-8;
            logGrowth += std::log(grown);
            second = first + (second - first) / grown;
        }
        const Growth chaos = growthOf({{"x", 0.1}, {"y", -2.4}}, seconds);
        qInfo("%.3f ± %.3f against %.3f", chaos.overall.value, chaos.overall.error, logGrowth / seconds);
        QCOMPARE(chaos.verdict, ChaosVerdict::Chaotic);
        VERIFY_NEAR(chaos.overall.value, logGrowth / seconds, 3 * std::numbers::sqrt2 * chaos.overall.error);
        QVERIFY(chaos.overall.error < 0.15 * chaos.overall.value);
        QCOMPARE(growthOf({{"x", 0.1}, {"y", -1.35}}, 5000).verdict, ChaosVerdict::Regular);
        // At rest, every mode of a lightly damped oscillator shrinks at half the damping.
        VERIFY_NEAR(growthOf({{"damping", 0.4}}, 2000).overall.value, -0.2, 0.005);
    }

    void helixRunsFromThePivotToTheBallInAnyDirection() {
        for (const Vector3& centre :
             {Vector3(0, -1.5, 0), Vector3(0.7, -0.4, -0.9), Vector3(-1, 0, 0), Vector3(0, 1.2, 0)}) {
            const Parameters parameters =
                swingWith({{"x", centre.x()}, {"y", centre.y()}, {"z", centre.z()}});
            const SolidScene scene =
                swingModel()
                    .stage(parameters, 1)
                    ->solid()
                    ->build(takeSnapshot(swingModel(), *swingModel().start(parameters), 0), {});
            const Mesh& wire = *std::ranges::find(scene.solids, Material::Wire, &Solid::material)->mesh;
            const Vector3 way = centre.normalized();
            const double girth = wire.vertices.front().girth;
            VERIFY_NEAR(wire.vertices.front().position.norm(), girth, 1e-12);
            VERIFY_NEAR((wire.vertices.back().position - centre + scene.ballRadius * way).norm(), girth,
                        1e-12);
            for (const Vertex& vertex : wire.vertices) {
                QVERIFY(vertex.position.cross(way).norm() < scene.ballRadius);
            }
        }
    }
};

QTEST_APPLESS_MAIN(SwingTest)
#include "swing_test.moc"
