#pragma once

#include "core/math/meshes/mesh.h"

namespace bouncelab {

/// A bicubic Bézier patch.
struct BezierPatch {
    std::array<std::array<Vector3, 4>, 4> control; ///< [row][column]; rows lie along z, columns along x.

    /// A square on a regular grid with its border at height 0 and its centre at `height`.
    static BezierPatch sheet(double halfSide, double height);

    /// `row` and `column` run from 0 to 1.
    [[nodiscard]] Vertex at(double row, double column) const;
    [[nodiscard]] Mesh mesh() const;
    /// The control points as beads, joined by wires of the given radius.
    [[nodiscard]] Mesh netMesh(double wireRadius) const;
};

} // namespace bouncelab
