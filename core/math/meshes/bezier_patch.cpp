#include "core/math/meshes/bezier_patch.h"

namespace bouncelab {
namespace {

struct Bernstein {
    explicit Bernstein(double t) {
        const double s = 1 - t;
        value = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        slope = {-3 * s * s, 3 * s * (s - 2 * t), 3 * t * (2 * s - t), 3 * t * t};
    }

    std::array<double, 4> value{};
    std::array<double, 4> slope{};
};

} // namespace

BezierPatch BezierPatch::sheet(double halfSide, double height) {
    // At the centre the four inner points together weigh (3/4)².
    const std::array<double, 4> inner{0, 4.0 / 3, 4.0 / 3, 0};
    BezierPatch patch;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            patch.control[row][column] = {halfSide * (2 * column - 3) / 3,
                                          inner[row] * inner[column] * height, halfSide * (2 * row - 3) / 3};
        }
    }
    return patch;
}

Vertex BezierPatch::at(double row, double column) const {
    const Bernstein u(row);
    const Bernstein v(column);
    Vector3 position;
    Vector3 alongU;
    Vector3 alongV;
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) {
            position = position + u.value[i] * v.value[j] * control[i][j];
            alongU = alongU + u.slope[i] * v.value[j] * control[i][j];
            alongV = alongV + u.value[i] * v.slope[j] * control[i][j];
        }
    }
    return {position, directionOf(alongU.cross(alongV))};
}

Mesh BezierPatch::mesh() const {
    constexpr int cells = 48;
    return gridMesh(cells, cells, [this](int row, int column) {
        return at(static_cast<double>(row) / cells, static_cast<double>(column) / cells);
    });
}

Mesh BezierPatch::netMesh(double wireRadius) const {
    Mesh net;
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) {
            net.add(sphereMesh(control[i][j], 5.5 * wireRadius, 12));
            if (j > 0) {
                net.add(tubeMesh({control[i][j - 1], control[i][j]}, wireRadius, 6));
                net.add(tubeMesh({control[j - 1][i], control[j][i]}, wireRadius, 6));
            }
        }
    }
    return net;
}

} // namespace bouncelab
