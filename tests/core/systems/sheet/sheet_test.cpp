#include "core/engine/solid_stage.h"
#include "core/systems/sheet/contact.h"
#include "core/systems/sheet/grid_advice.h"
#include "core/systems/sheet/resolution.h"
#include "core/systems/sheet/sheet_model.h"
#include "core/systems/sheet/sheet_parameters.h"
#include "tests/core/systems/sheet/radial_sheet.h"
#include "tests/support/checks.h"

#include <boost/math/special_functions/bessel.hpp>

#include <numeric>

using namespace bouncelab;
using namespace bouncelab::sheet;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

Parameters sheetWith(Changes changes) {
    return parametersOf(sheetModel(), changes);
}

/// The frequency at which the cloth swings after a kick in the shape of one of its modes.
double noteOf(const Setup& setup, std::size_t cells, const std::function<double(double, double)>& shape) {
    const double step = timeStep(setup, cells);
    Cloth cloth(setup, cells, step);
    const Grid& grid = cloth.grid();
    for (std::size_t row = 0; row < cells; ++row) {
        for (std::size_t column = grid.moving[row].first; column < grid.moving[row].end; ++column) {
            cloth.after()[row * grid.stride + column] = shape(grid.place(column), grid.place(row));
        }
    }
    const std::vector<double> mode(cloth.after(), cloth.after() + grid.nodeCount());
    double before = 1;
    for (int steps = 1, halves = 0;; ++steps) {
        cloth.advance();
        const double now = std::inner_product(mode.begin(), mode.end(), cloth.after(), 0.0);
        if (now * before < 0 && ++halves == 10) {
            return 5 / ((steps + before / (before - now)) * step);
        }
        before = now;
    }
}

/// The depth of the lowest point of a ball that presses with `weight` on the middle of a round sheet.
double restingDepth(const Setup& setup, double weight) {
    const double r = setup.radius;
    const double k = weight / (2 * pi * setup.tension);
    const double a = std::sqrt(k * (std::sqrt(k * k / 4 + r * r) - k / 2)); // a⁴ = k²·(r² − a²)
    return k * std::log(setup.size / 2 / a) + r - std::sqrt(r * r - a * a);
}

/// The force of a settled sheet on a ball that is held at `centre`.
Vector3 forceOnHeldBall(Setup setup, std::size_t cells, const Vector3& centre) {
    const double step = timeStep(setup, cells);
    setup.damping = 110;
    setup.mass = 1e9;
    Cloth cloth(setup, cells, step);
    Contact contact(setup);
    Vector3 shift;
    for (int i = 0; i * step < 0.4; ++i) {
        cloth.advance();
        shift = contact.press(cloth, centre, centre).value_or(Vector3::Zero());
    }
    return setup.mass * shift / (step * step);
}

std::vector<Event> eventsUpTo(Simulation& run, double t) {
    std::vector<Event> events;
    runTo(run, t, &events);
    return events;
}

QString refusalOf(Changes changes) {
    return refusalThrownBy([&] { sheetWith(changes); });
}

} // namespace

/// The sheet against theory, and against a second solver.
class SheetTest : public QObject {
    Q_OBJECT

private slots:
    void notesConvergeAtSecondOrder() {
        const double c = std::sqrt(600 / 0.5);
        const double zero = boost::math::cyl_bessel_j_zero(0.0, 1);
        const auto bessel = [&](double x, double z) {
            return boost::math::cyl_bessel_j(0, zero * std::hypot(x, z) / 1.5);
        };
        const auto sines = [](int m, int n) {
            return [=](double x, double z) {
                return std::sin(m * pi * (x / 3 + 0.5)) * std::sin(n * pi * (z / 3 + 0.5));
            };
        };
        using Mode = std::tuple<const char*, std::function<double(double, double)>, double>;
        for (const auto& [frame, shape, note] :
             {Mode{"round", bessel, zero * c / (2 * pi * 1.5)},
              Mode{"square", sines(1, 1), c * std::sqrt(2) / 6},
              Mode{"square", sines(2, 1), c * std::sqrt(5) / 6}, Mode{"square", sines(3, 4), c * 5 / 6}}) {
            const Setup setup = setupOf(sheetWith({{"frame", frame}}));
            const double coarse = noteOf(setup, 48, shape) / note - 1;
            const double standard = noteOf(setup, 192, shape) / note - 1;
            qInfo("%s %.2f Hz: %.1e, %.1e", frame, note, coarse, standard);
            VERIFY_NEAR(standard, 0, 2e-5);
            QVERIFY(std::abs(standard) < std::abs(coarse) / 10);
        }
        VERIFY_NEAR(setupOf(sheetWith({})).notePeriod(), 2 * pi * 1.5 / (zero * c), 1e-15);
    }

    void ballRestsAtTheDepthOfTheory() {
        for (const auto& [mass, radius] : {std::pair{2.0, 0.3}, {10.0, 0.15}}) {
            const Parameters parameters =
                sheetWith({{"mass", mass}, {"ball_radius", radius}, {"y", radius}, {"sheet_damping", 200.0}});
            const double depth = restingDepth(setupOf(parameters), mass * 9.81);
            std::vector<double> misses;
            for (const double cells : {48.0, 192.0}) {
                const auto run = sheetModel().start(parameters.with("cells", cells));
                QCOMPARE(eventsUpTo(*run, 12).size(), 1);
                const Sample sample = run->sample(0);
                misses.push_back(radius - sample.state[1] - depth);
                VERIFY_NEAR(sample.state[4], 0, 1e-6);
                VERIFY_NEAR(run->readings()[PushY], mass * 9.81, 1e-3);
                QVERIFY(sample.energy.waves < 1e-3 * sample.energy.elastic);
            }
            qInfo("depth %.4f: %.1e, %.1e", depth, misses[0], misses[1]);
            VERIFY_NEAR(misses[1], 0, 2e-4);
            QVERIFY(std::abs(misses[1]) < std::abs(misses[0]) / 4);
        }
    }

    void heldBallIsPushedToTheMiddle() {
        const Setup setup = setupOf(sheetWith({}));
        for (const Vector3& centre : {Vector3(0.5, 0.22, 0), Vector3(-0.6, 0.22, 0.8)}) {
            const Vector3 aside(centre.x(), 0, centre.z());
            std::vector<double> misses;
            for (const std::size_t cells : {64, 512}) {
                const Vector3 force = forceOnHeldBall(setup, cells, centre);
                const Vector3 expected =
                    -force.y() * force.y() / (2 * pi * 600 * (2.25 - aside.squaredNorm())) * aside;
                misses.push_back((Vector3(force.x(), 0, force.z()) - expected).norm() / expected.norm());
            }
            qInfo("pull: %.1e, %.1e", misses[0], misses[1]);
            VERIFY_NEAR(misses[1], 0, 0.02);
            QVERIFY(misses[1] < misses[0] / 3);
        }
    }

    /// The dip's formula divides the sheet's energy into stretch and waves.
    void dipOfTheoryHasTheForceOfTheLattice() {
        for (const char* frame : {"round", "square"}) {
            const Setup setup = setupOf(sheetWith({{"frame", frame}}));
            for (const Vector3& centre :
                 {Vector3(0, 0.2, 0), Vector3(0.7, 0.2, -0.5), Vector3(0.1, 0.25, 1)}) {
                const double force = forceOnHeldBall(setup, 256, centre).y();
                VERIFY_NEAR(dipUnder(setup, centre).force, force, 0.01 * force);
                const Vector3 lower(0, -1e-5, 0);
                VERIFY_NEAR(
                    (dipUnder(setup, centre + lower).energy - dipUnder(setup, centre - lower).energy) / 2e-5,
                    force, 0.01 * force);
            }
        }
    }

    void listedDropConverges() {
        const Setup setup = setupOf(sheetWith({}));
        const Turns rings = radialDrop(setup, 1200);
        VERIFY_NEAR(rings.lowest.y, 0.1160, 3e-4);
        VERIFY_NEAR(rings.top.y, 1.2338, 3e-4);
        double before = 0.004;
        for (const char* resolution : {"coarse", "standard", "fine"}) {
            const Turns turns = latticeDrop(setup, cellsOf(sheetWith({{"resolution", resolution}})));
            VERIFY_NEAR(turns.lowest.y, 0.1160, 0.002);
            VERIFY_NEAR(turns.lowest.x, 0.5227, 5e-4);
            VERIFY_NEAR(turns.top.y, 1.2338, 0.01);
            VERIFY_NEAR(turns.top.x, 1.0281, 5e-4);
            const double error = std::abs(turns.lowest.y - rings.lowest.y);
            QVERIFY(error < before / 2);
            before = error;
        }
    }

    void otherBallsAndSheetsAreAsAccurate() {
        struct Case {
            double size, tension, density, damping, mass, radius, y;
        };
        for (const Case drop : {Case{3, 600, 0.5, 0, 0.057, 0.033, 1}, Case{5, 300, 0.3, 0, 10, 0.2, 2},
                                Case{3, 3000, 0.5, 20, 7, 0.11, 2}, Case{4, 4000, 0.5, 0, 70, 0.25, 2},
                                Case{3, 600, 3, 0, 0.3, 0.15, 1.5}, Case{1, 200, 0.2, 0, 0.2, 0.04, 0.6},
                                Case{3, 600, 0.5, 0, 2, 0.8, 1.8}}) {
            const Parameters parameters = sheetWith({{"size", drop.size},
                                                     {"tension", drop.tension},
                                                     {"density", drop.density},
                                                     {"sheet_damping", drop.damping},
                                                     {"mass", drop.mass},
                                                     {"ball_radius", drop.radius},
                                                     {"y", drop.y}});
            const Turns expected = radialDrop(setupOf(parameters), 1200);
            const Turns turns = latticeDrop(setupOf(parameters), cellsOf(parameters));
            VERIFY_NEAR(turns.lowest.y, expected.lowest.y, 0.002);
            VERIFY_NEAR(turns.top.y, expected.top.y, 0.01);
            QVERIFY(adviceOnGrid(parameters).empty());
        }
    }

    void missingHeightIsInTheWaves() {
        const auto run = sheetModel().start(sheetWith({}));
        const std::vector<Event> events = eventsUpTo(*run, 1.0281);
        QCOMPARE(events.size(), 2);
        QVERIFY(events[0].kind == Touch && events[1].kind == Release);
        VERIFY_NEAR(events[0].after.t, std::sqrt(2 / 9.81), 1e-15);
        VERIFY_NEAR(events[0].after.state[4], -std::sqrt(2 * 9.81), 1e-14);
        // Cloth that meets the ball loses the energy of its relative motion. At first the ball sweeps it up
        // like snow, over the area in which the contact spreads faster than a wave.
        const Energy energy = run->sample(0).energy;
        const double missing = 2 * 9.81 * (1.3 - 1.2338);
        const double swept = 0.5 * pi * std::pow(0.3 * std::sqrt(2 * 9.81) / std::sqrt(1200), 2) * 9.81;
        QCOMPARE(energy.elastic, 0);
        VERIFY_NEAR(energy.waves, missing - swept, 0.04);
        QVERIFY(energy.waves < missing);
    }

    void offCentreBallIsSteeredBack() {
        for (const char* frame : {"round", "square"}) {
            const auto run = sheetModel().start(sheetWith({{"frame", frame}, {"x", 0.6}, {"z", -0.45}}));
            runTo(*run, 1);
            const State state = run->sample(0).state;
            QVERIFY(state[3] < -0.05 && state[5] > 0.03);
            VERIFY_NEAR(state[5] / state[3], -0.75, frame == std::string("round") ? 0.01 : 0.2);
        }
    }

    void ballOrbitsInItsOwnDipAsTheoryHasIt() {
        const Parameters parameters = sheetWith({{"tension", 400.0},
                                                 {"sheet_damping", 100.0},
                                                 {"mass", 12.0},
                                                 {"x", 0.8},
                                                 {"y", 0.3},
                                                 {"vz", 0.43}});
        const auto run = sheetModel().start(parameters);
        runTo(*run, 4); // until it has stopped bobbing
        const State start = run->sample(0).state;
        Vector3 place(start[0], 0, start[2]);
        Vector3 velocity(start[3], 0, start[5]);
        // A moving dip has the drag damping·density·∫(∂w/∂x)², and that integral is its energy over the
        // tension.
        const double drag = 100 * 0.5 * run->sample(0).energy.elastic / 400;
        for (int step = 0; step < 50000; ++step) {
            const double pull = std::pow(12 * 9.81, 2) / (2 * pi * 400 * (2.25 - place.squaredNorm()));
            velocity -= 1e-4 * (pull * place + drag * velocity) / 12;
            place += 1e-4 * velocity;
        }
        runTo(*run, 9);
        QCOMPARE(run->eventCount(), 1);
        QVERIFY(place.dot(Vector3(start[0], 0, start[2])) < 0); // more than a quarter turn on
        VERIFY_NEAR(run->sample(0).state[0], place.x(), 0.03);
        VERIFY_NEAR(run->sample(0).state[2], place.z(), 0.03);
    }

    void frameOrAMissEndsTheMotion() {
        // The ball falls from 1.3 m until its centre is 0.3 m from the rim, or level with it.
        const auto timeToFall = [](double y) { return std::sqrt(2 * (1.3 - y) / 9.81); };
        using Case = std::tuple<const char*, double, double, double, const char*>;
        for (const auto& [frame, x, z, t, words] :
             {Case{"round", 1.68, 0, timeToFall(0.24), "hit the frame"},
              Case{"round", 0, -1.9, timeToFall(0), "missed"},
              Case{"round", 1.4, 1.4, timeToFall(0), "missed"},
              Case{"square", 1.6, 1.7, timeToFall(0.2), "hit the frame"}}) {
            const Parameters parameters = sheetWith({{"frame", frame}, {"x", x}, {"z", z}});
            const auto run = sheetModel().start(parameters);
            const auto stage = sheetModel().stage(parameters, 1);
            runTo(*run, t - 1e-7);
            QVERIFY(stage->remark(takeSnapshot(sheetModel(), *run, 0)).empty());
            const std::vector<Event> events = eventsUpTo(*run, 1e9);
            QCOMPARE(events.size(), 1);
            QCOMPARE(events[0].kind, Off);
            VERIFY_NEAR(events[0].after.t, t, 1e-12);
            QVERIFY(run->sample(0).state == events[0].after.state &&
                    run->sample(0).energy == events[0].after.energy);
            QVERIFY(stage->remark(takeSnapshot(sheetModel(), *run, 0)).find(words) != std::string::npos);
        }

        const auto run = sheetModel().start(sheetWith({{"x", 0.95}, {"vx", 1.0}}));
        const Event last = eventsUpTo(*run, 5).at(1); // after a touch, 0.1 m inside the frame
        QCOMPARE(last.kind, Off);
        VERIFY_NEAR(std::hypot(1.5 - last.after.state[0], last.after.state[1]), 0.3, 1e-12);
    }

    void ballThatBouncesOffStaysInThePicture() {
        for (const auto& [x, vx] : {std::pair{0.0, 2.0}, {0.9, -3.5}, {0.0, 5.0}}) {
            const Parameters parameters = sheetWith({{"x", x}, {"vx", vx}});
            const Event last = eventsUpTo(*sheetModel().start(parameters), 5).back();
            const auto stage = sheetModel().stage(parameters, 5);
            QCOMPARE(last.kind, Off);
            QVERIFY(stage->bounds().x.contains(last.after.state[0]));
            QVERIFY(stage->solid()->hull()[1].radius > std::abs(last.after.state[0]));
        }
    }

    void tableListsEachLanding() {
        const Parameters parameters = sheetWith({{"vx", 0.3}, {"vy", 2.0}, {"z", 0.2}});
        const auto log = sheetModel().abilities.bounceLog(parameters);
        const std::vector<double> row =
            log->add(eventsUpTo(*sheetModel().start(parameters), 1).front()).value();
        const double fall = std::sqrt(4 + 2 * 9.81);
        const double t = (2 + fall) / 9.81;
        const std::array expected{t, std::hypot(fall, 0.3), 1.3 + 2 / 9.81, t, 0.3 * t, 0.2};
        for (std::size_t cell = 0; cell < expected.size(); ++cell) {
            VERIFY_NEAR(row.at(cell), expected[cell], 1e-13);
        }
    }

    void senselessValuesAreRefusedByName() {
        QVERIFY(refusalOf({{"ball_radius", 1.5}, {"y", 2.0}}).contains("as wide as the frame"));
        QVERIFY(refusalOf({{"y", 0.29}}).contains("inside the sheet"));
        QVERIFY(refusalOf({{"cells", 2050.0}}).contains("2048"));
        QVERIFY(refusalOf({{"cells", 101.0}}).contains("even"));
        QVERIFY(refusalOf({{"cells", 8.0}}).contains("16"));
        QVERIFY(refusalOf({{"ball_radius", 0.002}}).contains("slips between"));
        QVERIFY(refusalOf({{"cells", 16.0}, {"mass", 0.01}}).contains("outweigh"));
        QVERIFY(refusalOf({{"tension", 1e7}, {"density", 1e-4}}).contains("million"));
        QVERIFY(refusalOf({{"y", 0.3}}).isEmpty());
    }

    void gridThatCannotKeepThePromiseSaysSo() {
        QVERIFY(adviceOnGrid(sheetWith({{"resolution", "coarse"}})).empty());
        const Parameters rough = sheetWith({{"cells", 16.0}});
        QVERIFY(adviceOnGrid(rough).at(0).remedy == sheetWith({}));
        const Parameters pellet = sheetWith({{"ball_radius", 0.005}});
        QCOMPARE(cellsOf(pellet), 1024);
        QVERIFY(!adviceOnGrid(pellet).at(0).remedy);
        const Parameters plummet =
            sheetWith({{"mass", 50.0}, {"tension", 100.0}, {"ball_radius", 0.05}, {"resolution", "fine"}});
        QVERIFY(adviceOnGrid(plummet).at(0).message.find("No grid") != std::string::npos);
    }
};

QTEST_APPLESS_MAIN(SheetTest)
#include "sheet_test.moc"
