#include "core/base/parallel.h"
#include "core/run/timeline.h"
#include "core/systems/sheet/contact.h"
#include "core/systems/sheet/resolution.h"
#include "core/systems/sheet/sheet_model.h"
#include "core/systems/sheet/sheet_parameters.h"
#include "core/systems/sheet/sheet_run.h"
#include "core/systems/sheet/surface.h"
#include "core/systems/spatial/spatial_state.h"
#include "tests/support/checks.h"
#include "tests/support/contract.h"

#include <QScopeGuard>
#include <hwy/targets.h>
#include <tbb/global_control.h>

#include <random>

using namespace bouncelab;
using namespace bouncelab::sheet;
using namespace bouncelab::testing;

namespace {

/// Balls from specks to nearly the frame's width, thrown at all speeds onto coarse grids.
std::vector<Parameters> randomThrows(int count) {
    std::mt19937 random(14); // NOLINT(cert-msc32-c, cert-msc51-cpp): the same cases each time
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const auto scaled = [&](double low, double high) { return low * std::pow(high / low, between(0, 1)); };
    std::vector<Parameters> all;
    while (std::ssize(all) < count) {
        Parameters p = sheetModel().defaults();
        const double size = scaled(0.1, 20);
        const double radius = size * scaled(0.003, 0.45);
        const double speed = scaled(0.01, 30);
        p.set("frame", all.size() % 2 == 0 ? "round" : "square");
        for (const auto& [key, value] : {std::pair{"size", size},
                                         {"ball_radius", radius},
                                         {"tension", scaled(1, 5000)},
                                         {"density", scaled(0.01, 30)},
                                         {"sheet_damping", all.size() % 3 == 0 ? scaled(0.1, 1000) : 0},
                                         {"mass", scaled(0.001, 800)},
                                         {"cells", 2 * std::floor(between(8, 32))},
                                         {"y", radius + scaled(0.001, 3)},
                                         {"vy", speed * between(-1, 1)}}) {
            p.set(key, value);
        }
        const double landing = setupOf(p).landingTime();
        for (const std::string axis : {"x", "z"}) {
            p.set("v" + axis, speed * between(-0.3, 0.3));
            p.set(axis, size * between(-0.4, 0.4) - landing * p.number("v" + axis));
        }
        if (sheetModel().check(p).empty()) {
            all.push_back(p);
        }
    }
    return all;
}

double distanceToTriangle(const Vector3& point, const std::array<Vector3, 3>& corners) {
    const Vector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    double nearest = HUGE_VAL;
    bool isOver = normal.norm() > 1e-14;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vector3 edge = corners[(i + 1) % 3] - corners[i];
        const Vector3 toPoint = point - corners[i];
        const double along =
            edge.isZero(0) ? 0 : std::clamp(toPoint.dot(edge) / edge.squaredNorm(), 0.0, 1.0);
        nearest = std::min(nearest, (toPoint - along * edge).norm());
        isOver = isOver && edge.cross(toPoint).dot(normal) >= 0;
    }
    return isOver ? std::abs((point - corners[0]).dot(normal.normalized())) : nearest;
}

Snapshot worldAt(const Parameters& parameters, double t) {
    const auto run = sheetModel().start(parameters);
    runTo(*run, t);
    return takeSnapshot(sheetModel(), *run, 0);
}

} // namespace

/// What holds for every ball and every sheet.
class SheetPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void energyNeverGrows() {
        for (const Parameters& parameters : randomThrows(600)) {
            const Setup setup = setupOf(parameters);
            const double scale = setup.mass * setup.gravity * (setup.greatestFall() + setup.radius);
            const double step = timeStep(setup, cellsOf(parameters));
            const auto run = sheetModel().start(parameters);
            double before = run->sample(0).energy.total();
            for (int look = 0; look < 800; ++look) {
                runTo(*run, setup.landingTime() + 0.77 * look * step);
                const double energy = run->sample(0).energy.total();
                QVERIFY2(energy <= before + 1e-12 * scale, describeAll(parameters).c_str());
                before = energy;
            }
        }
    }

    void freeWavesKeepTheirEnergyOrFadeAtTheDampingRate() {
        for (const double damping : {0.0, 0.8}) {
            const auto run = sheetModel().start(parametersOf(
                sheetModel(),
                {{"x", 0.5}, {"y", 5.0}, {"mass", 4.0}, {"sheet_damping", damping}, {"cells", 96.0}}));
            runTo(*run, 1.3);
            const double before = run->sample(0).energy.waves;
            runTo(*run, 2.3);
            QCOMPARE(run->eventCount(), 2);
            VERIFY_NEAR(run->sample(0).energy.waves / before, std::exp(-damping),
                        damping > 0 ? 0.005 : 1e-12);
        }
    }

    /// The lattice itself, before anything is interpolated.
    void noNodeIsEverInsideTheBall() {
        std::size_t contacts = 0;
        for (const Parameters& parameters : randomThrows(150)) {
            const Setup setup = setupOf(parameters);
            const double step = timeStep(setup, cellsOf(parameters));
            Cloth cloth(setup, cellsOf(parameters), step);
            Contact contact(setup);
            const Grid& grid = cloth.grid();
            Vector3 now = setup.position + setup.landingTime() * setup.velocity;
            now.y() = setup.radius;
            Vector3 earlier =
                now - step * (setup.velocity - Vector3(0, setup.gravity * setup.landingTime(), 0));
            for (int i = 0; i < 400 && setup.clearance(now) > 0; ++i) {
                cloth.advance();
                const Vector3 free = 2 * now - earlier - Vector3(0, setup.gravity * step * step, 0);
                const auto shift = contact.press(cloth, earlier, free);
                QVERIFY(!shift || shift->y() > 0);
                contacts += shift ? 1 : 0;
                earlier = std::exchange(now, free + shift.value_or(Vector3::Zero()));
                double nearest = HUGE_VAL;
                for (std::size_t row = 0; row < grid.cells; ++row) {
                    for (std::size_t column = grid.moving[row].first; column < grid.moving[row].end;
                         ++column) {
                        const double height = std::min(cloth.after()[row * grid.stride + column], now.y());
                        nearest = std::min(
                            nearest, (Vector3(grid.place(column), height, grid.place(row)) - now).norm());
                    }
                }
                QVERIFY2(nearest >= setup.radius * (1 - 1e-11), describeAll(parameters).c_str());
            }
        }
        QVERIFY(contacts > 10000);
    }

    void drawnSheetWrapsTheBallAndClearsIt() {
        for (const auto& [frame, x, radius, mass] : {std::tuple{"round", 0.0, 0.3, 2.0},
                                                     {"round", 0.9, 0.08, 15.0},
                                                     {"square", -0.7, 0.2, 40.0},
                                                     {"square", 0.2, 1.0, 20.0}}) {
            const Parameters parameters = parametersOf(sheetModel(), {{"frame", frame},
                                                                      {"x", x},
                                                                      {"z", x / 3},
                                                                      {"ball_radius", radius},
                                                                      {"mass", mass},
                                                                      {"y", 1 + radius},
                                                                      {"cells", 128.0}});
            const Setup setup = setupOf(parameters);
            for (const double t : {0.453, 0.47, 0.5, 0.55}) {
                const Snapshot world = worldAt(parameters, t);
                const Vector3 centre = spatial::centreOf(world.followed.state);
                const Surface surface(setup, world);
                const Mesh mesh = surface.mesh();
                double nearest = HUGE_VAL;
                double area = 0;
                for (const auto& [a, b, c] : mesh.triangles) {
                    const std::array corners{mesh.vertices[a].position, mesh.vertices[b].position,
                                             mesh.vertices[c].position};
                    nearest = std::min(nearest, distanceToTriangle(centre, corners));
                    area += (corners[1] - corners[0]).cross(corners[2] - corners[0]).y() / 2;
                }
                QVERIFY2(nearest >= radius && nearest < 1.006 * radius,
                         qPrintable(QString::number(nearest / radius)));
                VERIFY_NEAR(area, frame == std::string("round") ? std::numbers::pi * 2.25 : 9, 0.03);
                for (const Point point : surface.cut()) {
                    QVERIFY(std::hypot(point.x - centre.x(), point.y - centre.y()) >= radius * (1 - 1e-12));
                }
            }
        }
    }

    void reliefShowsTheFieldsHeightSlopeAndSpeed() {
        // The grid of the second is too fine for a texture, and is thinned.
        for (const double cells : {192.0, 320.0}) {
            const Parameters parameters = parametersOf(sheetModel(), {{"cells", cells}});
            const Setup setup = setupOf(parameters);
            const Snapshot world = worldAt(parameters, 0.48);
            const Surface surface(setup, world);
            const auto texelAt = [](const Relief& relief) { // x = 0.375, z = 0
                return relief.texels[relief.columns / 2 * relief.columns + (relief.columns - 1) * 5 / 8];
            };
            const Relief heights = surface.relief(Colouring::Height);
            VERIFY_NEAR(texelAt(heights).share * heights.scale->greatest, surface.heightAt(0.375, 0), 2e-4);
            VERIFY_NEAR(texelAt(heights).slopeX,
                        (surface.heightAt(0.395, 0) - surface.heightAt(0.355, 0)) / 0.04, 2e-3);
            VERIFY_NEAR(texelAt(heights).slopeZ, 0, 1e-9);
            const Snapshot earlier = worldAt(parameters, 0.479);
            const Snapshot later = worldAt(parameters, 0.481);
            const double velocity =
                (Surface(setup, later).heightAt(0.375, 0) - Surface(setup, earlier).heightAt(0.375, 0)) /
                0.002;
            const Relief speeds = surface.relief(Colouring::Speed);
            VERIFY_NEAR(texelAt(speeds).share * speeds.scale->greatest, std::abs(velocity),
                        0.03 * std::abs(velocity));
            QVERIFY(!surface.relief(Colouring::Plain).scale);
        }
    }

    void ballOnALineOfSymmetryStaysExactlyOnIt() {
        const auto endOf = [](double x, double z) {
            return worldAt(parametersOf(sheetModel(), {{"x", x}, {"z", z}, {"cells", 64.0}}), 6)
                .followed.state;
        };
        const State middle = endOf(0, 0);
        QVERIFY(middle[0] == 0 && middle[2] == 0 && middle[3] == 0 && middle[5] == 0);
        QVERIFY(endOf(0.4, 0)[2] == 0 && endOf(0, -0.4)[0] == 0);
    }

    void instructionSetsAndThreadsChangeNoBit() {
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 5);
        for (const auto& [frame, cells, damping, t] :
             {std::tuple{"round", 90.0, 0.0, 3.0}, {"square", 70.0, 2.0, 3.0}, {"round", 520.0, 1.0, 0.52}}) {
            const Parameters parameters = parametersOf(
                sheetModel(),
                {{"frame", frame}, {"cells", cells}, {"sheet_damping", damping}, {"x", 0.5}, {"vz", 0.3}});
            hwy::SetSupportedTargetsForTest(0);
            const Snapshot usual = worldAt(parameters, t);
            const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
            QVERIFY(!targets.empty());
            std::size_t threads = 0;
            for (const std::int64_t target : targets) {
                hwy::SetSupportedTargetsForTest(target);
                ThreadTeam(++threads).run(
                    [&] { QVERIFY2(worldAt(parameters, t) == usual, hwy::TargetName(target)); });
            }
        }
    }

    void rewindingChangesNoBitAndKeepsToItsMemory() {
        // A keyframe of 1.1 MB each second, so that they must be thinned.
        const Parameters parameters =
            parametersOf(sheetModel(), {{"cells", 256.0}, {"density", 20.0}, {"y", 0.3}, {"x", 0.3}});
        Timeline timeline(sheetModel(), parameters, true);
        const auto goTo = [&](double t) {
            while (!timeline.moveTowards(t, nullptr)) {
            }
            return takeSnapshot(sheetModel(), timeline.simulation(), 0);
        };
        const std::size_t each = timeline.simulation().footprint();
        QVERIFY(each > 2 * sizeof(double) * 257 * 257);
        const double interval = 4 * sheetModel().timeScale(parameters);
        const double end = 1.2 * interval * Timeline::keyframeBytes / static_cast<double>(each);
        const Snapshot early = goTo(0.3 * end);
        const Snapshot late = goTo(0.93 * end);
        goTo(end);
        QVERIFY(timeline.keyframeFootprint() > 10 * each &&
                timeline.keyframeFootprint() <= Timeline::keyframeBytes);
        QVERIFY(goTo(0.3 * end) == early);
        QVERIFY(goTo(0.93 * end) == late);
    }
};

QTEST_APPLESS_MAIN(SheetPropertyTest)
#include "sheet_property_test.moc"
