#include "core/engine/solid_stage.h"
#include "core/math/meshes/bezier_patch.h"
#include "core/math/meshes/helix.h"
#include "core/math/meshes/membrane.h"
#include "core/systems/floor/floor_model.h"
#include "core/systems/spring/spring_model.h"
#include "core/systems/trampoline/trampoline_model.h"
#include "tests/support/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr double pi = std::numbers::pi;

double distanceToSegment(const Vector3& a, const Vector3& b) {
    const Vector3 along = b - a;
    const double part = along.norm() > 0 ? std::clamp(-a.dot(along) / along.dot(along), 0.0, 1.0) : 0;
    return (a + part * along).norm();
}

/// The least distance from `point` to any point of any triangle.
double distanceTo(const Mesh& mesh, const Vector3& point) {
    double least = INFINITY;
    for (const auto& [i, j, k] : mesh.triangles) {
        const Vector3 a = mesh.vertices[i].position - point;
        const Vector3 b = mesh.vertices[j].position - point;
        const Vector3 c = mesh.vertices[k].position - point;
        least = std::min({least, distanceToSegment(a, b), distanceToSegment(b, c), distanceToSegment(c, a)});
        const Vector3 n = (b - a).cross(c - a);
        if (n.dot(a.cross(b - a)) > 0 && n.dot(b.cross(c - b)) > 0 && n.dot(c.cross(a - c)) > 0) {
            least = std::min(least, std::abs(n.normalized().dot(a)));
        }
    }
    return least;
}

/// The height of a sheet over a point of the plan.
double heightOf(const Mesh& mesh, double x, double z) {
    for (const auto& corners : mesh.triangles) {
        std::array<double, 3> weights{};
        double sum = 0;
        for (int i = 0; i < 3; ++i) {
            const Vector3 a = mesh.vertices[corners[(i + 1) % 3]].position - Vector3{x, 0, z};
            const Vector3 b = mesh.vertices[corners[(i + 2) % 3]].position - Vector3{x, 0, z};
            weights[i] = a.cross(b).y();
            sum += weights[i] * mesh.vertices[corners[i]].position.y();
        }
        if (const double area = weights[0] + weights[1] + weights[2];
            area > 0 && std::ranges::min(weights) >= -1e-9 * area) {
            return sum / area;
        }
    }
    return NAN;
}

/// The least cosine between a triangle's own normal and those given at its corners.
double normalAgreement(const Mesh& mesh) {
    double least = 1;
    for (const auto& [i, j, k] : mesh.triangles) {
        const Vector3 a = mesh.vertices[i].position;
        const Vector3 face = (mesh.vertices[j].position - a).cross(mesh.vertices[k].position - a);
        for (const auto corner : {i, j, k}) {
            least = face.norm() > 1e-14 ? std::min(least, face.normalized().dot(mesh.vertices[corner].normal))
                                        : least;
        }
    }
    return least;
}

double lengthOf(const Polyline& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        length += (path[i] - path[i - 1]).norm();
    }
    return length;
}

const Mesh& partOf(const SolidScene& scene, Material material) {
    return *std::ranges::find(scene.solids, material, &Solid::material)->mesh;
}

/// Empty if every vertex is finite and within the hull's heights and reach.
std::string hullFault(const SolidStage& stage, const Sample& sample) {
    const std::vector<Hoop> hull = stage.hull();
    const double bottom = hull.front().height;
    const double top = std::ranges::max(hull, {}, &Hoop::height).height;
    const double reach = std::ranges::max(hull, {}, &Hoop::radius).radius;
    const double slack = 1e-9 * (top - bottom);
    for (const Solid& solid : stage.build({sample}, {.arrows = true, .controlNet = true}).solids) {
        for (const Vertex& vertex : solid.mesh->vertices) {
            const Vector3 p = vertex.position + solid.offset;
            const bool sound = p.y() >= bottom - slack && p.y() <= top + slack &&
                               std::hypot(p.x(), p.z()) <= reach + slack &&
                               std::abs(vertex.normal.norm() - 1) < 1e-6;
            if (!sound) {
                return fmt::format("material {} has a vertex at ({}, {}, {}) with a normal of length {}",
                                   static_cast<int>(solid.material), p.x(), p.y(), p.z(),
                                   vertex.normal.norm());
            }
        }
    }
    return {};
}

} // namespace

class SolidsTest : public QObject {
    Q_OBJECT

private slots:
    void noTriangleOfTheMembraneEntersTheBall() {
        for (const double radius : {1e-6, 0.02, 0.3, 0.9, 1.2, 1.4}) {
            const Membrane membrane(1.5, radius);
            const double bezierFails = 1.125 / radius;
            // From a graze to five times that depth, and far beyond it.
            std::vector<double> depths{1e-9, 0.01 * radius, 0.3 * radius, radius,
                                       std::min(1e3 * bezierFails, 1e7)};
            for (int step = 1; step <= 40; ++step) {
                depths.push_back(5 * bezierFails * step * step / 1600);
            }
            for (const double depth : depths) {
                const double gap = distanceTo(membrane.mesh(-depth), {0, radius - depth, 0}) / radius - 1;
                QVERIFY2(gap >= 0 && gap < 0.005,
                         fmt::format("r {}, depth {}: {}", radius, depth, gap).c_str());
            }
        }
    }

    void membraneHasTheMeanValuePropertyWhereFree() {
        for (const auto& [radius, depth] : {std::pair{0.3, 0.5}, {0.3, 18.75}, {0.9, 6.25}, {1.4, 1.0}}) {
            const Mesh mesh = Membrane(1.5, radius).mesh(-depth);
            // The largest circle about a point of the diagonal that avoids both ball and border, less 10%.
            const double centre = (1.5 + radius) / (1 + std::numbers::sqrt2);
            const double circle = 0.9 * (1.5 - centre);
            double mean = 0;
            for (int i = 0; i < 90; ++i) {
                mean += heightOf(mesh, centre + circle * std::cos(i * pi / 45),
                                 centre + circle * std::sin(i * pi / 45));
            }
            const double middle = heightOf(mesh, centre, centre);
            QVERIFY(middle < 0);
            VERIFY_NEAR(mean / 90, middle, 0.01 * -middle);
        }
    }

    /// About a small ball the sheet is a multiple of the square's Green's function, known by images. The
    /// multiple b follows from meeting the ball at a tangent at distance a: b = a·slope.
    void membraneFollowsGreensFunction() {
        const auto green = [](double x, double z) {
            double sum = 0;
            for (int n = -8; n <= 8; ++n) {
                const double image = std::log(std::abs(std::tan(std::complex(x, z - 3 * n) * (pi / 6))));
                sum += n % 2 == 0 ? image : -image;
            }
            return sum;
        };
        const double radius = 0.3;
        for (const double angle : {0.5, 1.0, 1.4}) {
            const double a = radius * std::sin(angle);
            const double b = a * std::tan(angle);
            const double height = b * green(a, 0) - radius * (1 - std::cos(angle));
            const Mesh mesh = Membrane(1.5, radius).mesh(height);
            for (const auto& [x, z] : {std::pair{0.4, 0.0}, {-0.5, 0.7}, {1.2, -1.1}, {0.1, 1.4}}) {
                VERIFY_NEAR(heightOf(mesh, x, z), b * green(x, z), 0.005 * -height);
            }
        }
    }

    void membraneKeepsItsBorderAndCoversTheSquare() {
        for (const double radius : {1e-6, 0.3, 1.4}) {
            const Mesh mesh = Membrane(1.5, radius).mesh(-2);
            for (const double along : {-1.5, -0.77, 0.0, 1.31, 1.5}) {
                VERIFY_NEAR(heightOf(mesh, along, 1.5), 0, 1e-9);
                VERIFY_NEAR(heightOf(mesh, -1.5, along), 0, 1e-9);
            }
        }
    }

    void bezierPatchLetsTheBallThroughAtTheKnownDepth() {
        for (const double radius : {0.3, 0.9, 1.4}) {
            const auto gap = [radius](double depth) {
                const BezierPatch patch = BezierPatch::sheet(1.5, -depth);
                double least = INFINITY;
                for (int i = 0; i <= 200; ++i) {
                    for (int j = 0; j <= 200; ++j) {
                        const Vector3 point = patch.at(i / 200.0, j / 200.0).position;
                        least = std::min(least, (point - Vector3{0, radius - depth, 0}).norm() - radius);
                    }
                }
                return least;
            };
            VERIFY_NEAR(gap(0.98 * 1.125 / radius), 0, 1e-12);
            QVERIFY(gap(1.02 * 1.125 / radius) < -1e-6);
        }
        VERIFY_NEAR(BezierPatch::sheet(1.5, -0.9).control[1][2].y(), -1.6, 1e-15);
    }

    void normalsFaceAsTheTrianglesDo() {
        QVERIFY(normalAgreement(sphereMesh({1, 2, 3}, 2, 48)) > 0.99);
        QVERIFY(sphereMesh({}, 1, 8).vertices.front().normal.y() < 0);
        QVERIFY(normalAgreement(puckMesh({}, 1, 0.5)) > 0.9);
        QVERIFY(normalAgreement(tubeMesh(Helix(12, 1.6, 0.18).path(2, 0), 0.015, 10)) > 0.8);
        QVERIFY(normalAgreement(BezierPatch::sheet(1.5, -1).mesh()) > 0.99);
        QVERIFY(normalAgreement(Membrane(1.5, 0.3).mesh(-1)) > 0.98);
    }

    void wireKeepsItsLengthAndEndsOnTheAxis() {
        for (const int windings : {1, 12, 100}) {
            const Helix helix(windings, 1.6, 0.18);
            const double relaxed = lengthOf(helix.path(1.6, 0));
            double radiusBefore = INFINITY;
            for (const double span : {0.0, 0.3, 1.2, 1.6, 2.0, 5.0, 12.0, 1e4}) {
                const Polyline path = helix.path(1, 1 - span);
                VERIFY_NEAR((path.front() - Vector3{0, 1, 0}).norm(), 0, 1e-12);
                VERIFY_NEAR((path.back() - Vector3{0, 1 - span, 0}).norm(), 0, 1e-9);
                const Vector3& middle = path[path.size() / 2];
                const double radius = std::hypot(middle.x(), middle.z());
                QVERIFY(radius > 0 && radius <= radiusBefore);
                radiusBefore = radius;
                if (span == 1.6) {
                    VERIFY_NEAR(radius, 0.18, 1e-8);
                }
                if (span > 1 && span < 0.9 * relaxed) {
                    VERIFY_NEAR(lengthOf(path), relaxed, 1e-8 * relaxed);
                }
            }
        }
    }

    void coilHasItsWindings() {
        const Polyline path = Helix(7, 1.6, 0.18).path(1.6, 0);
        const auto onCoil = [](const Vector3& p) { return std::hypot(p.x(), p.z()) > 0.18 - 1e-6; };
        double angle = 0;
        for (std::size_t i = 1; i < path.size(); ++i) {
            if (onCoil(path[i - 1]) && onCoil(path[i])) {
                angle += std::arg(std::complex(path[i].z(), path[i].x()) /
                                  std::complex(path[i - 1].z(), path[i - 1].x()));
            }
        }
        VERIFY_NEAR(std::abs(angle), 7 * 2 * pi, 1e-9);
    }

    void sideViewIsACutThroughTheSheet() {
        for (const std::string surface : {"membrane", "bezier"}) {
            const auto stage =
                trampolineModel().stage(parametersOf(trampolineModel(), {{"surface", surface}}), 10);
            QCOMPARE(stage->solid()->hasControlNet(), surface == "bezier");
            const Sample sample{.state = {-0.8}};
            const SolidScene scene = stage->solid()->build({sample}, {});
            std::size_t compared = 0;
            for (const auto& shape : stage->draw({sample}, {})) {
                if (const auto* path = std::get_if<Path>(&shape);
                    path != nullptr && path->ink == Ink::Elastic) {
                    for (const Point point : path->points) {
                        VERIFY_NEAR(heightOf(partOf(scene, Material::Fabric), point.x, 0), point.y, 5e-4);
                        ++compared;
                    }
                }
            }
            QVERIFY(compared > 40);
        }
    }

    void hullHoldsEveryPartAtExtremeValues() {
        const Model& sheet = trampolineModel();
        const Model& spring = springModel();
        const Model& floor = floorModel();
        for (const auto& [model, parameters] : {
                 std::pair{&sheet, sheet.defaults()},
                 {&sheet, parametersOf(sheet, {{"height", 1e4}, {"ball_radius", 1e-6}, {"mass", 1e6}})},
                 {&sheet, parametersOf(sheet, {{"height", -5.0}, {"ball_radius", 1.4}})},
                 {&sheet, parametersOf(sheet, {{"height", 9.0}, {"surface", std::string("bezier")}})},
                 {&floor, floor.defaults()},
                 {&floor, parametersOf(floor, {{"height", 0.0}})},
                 {&floor, parametersOf(floor, {{"table_amplitude", 0.3}})},
                 {&spring, spring.defaults()},
                 {&spring, parametersOf(spring, {{"drive_amplitude", 0.5}, {"windings", 100.0}})},
                 {&spring,
                  parametersOf(spring, {{"height", -1e4}, {"windings", 1.0}, {"coil_radius", 1e-5}})},
                 {&spring, parametersOf(spring, {{"ball_radius", 100.0}, {"length", 1e-4}})},
                 {&spring, parametersOf(spring, {{"ball_radius", 1e-6}, {"coil_radius", 100.0}})},
             }) {
            const auto stage = model->stage(parameters, 10);
            const auto run = model->start(parameters);
            for (int step = 0; step <= 40; ++step) {
                runTo(*run, step / 4.0);
                VERIFY_NO_FAULT(hullFault(*stage->solid(), run->sample(0)));
            }
        }
    }
};

QTEST_APPLESS_MAIN(SolidsTest)
#include "solids_test.moc"
