#pragma once

#include "core/math/meshes/vector3.h"

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

namespace bouncelab {

struct Vertex {
    Vector3 position;
    Vector3 normal;
    /// On a wire or a ball, its radius: a view swells what would be too thin to see. 0 elsewhere.
    double girth = 0;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles; ///< Anticlockwise, seen from outside or above.

    void add(const Mesh& other);
};

using Polyline = std::vector<Vector3>;

/// `rows` × `columns` cells, with corners from (0, 0) to (rows, columns). It faces along ∂row × ∂column.
Mesh gridMesh(int rows, int columns, const std::function<Vertex(int row, int column)>& corner);
Mesh sphereMesh(const Vector3& centre, double radius, int sides);
/// An upright cylinder with rounded edges.
Mesh puckMesh(const Vector3& base, double radius, double height, int sides = 40);
/// A round wire with open ends, along a path of at least two points.
Mesh tubeMesh(const Polyline& path, double radius, int sides);

/// The path with each corner replaced by a bend that starts `reach` before it.
Polyline withBends(const Polyline& path, double reach);

} // namespace bouncelab
