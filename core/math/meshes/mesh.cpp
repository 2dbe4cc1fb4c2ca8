#include "core/math/meshes/mesh.h"

#include <algorithm>
#include <numbers>

namespace bouncelab {
namespace {

constexpr double pi = std::numbers::pi;

/// Turns an outline in the plane z = 0, given from the bottom up, about the upright through `base`.
Mesh turned(const std::vector<Vertex>& outline, const Vector3& base, int sides) {
    return gridMesh(static_cast<int>(outline.size()) - 1, sides, [&](int row, int column) {
        const double angle = 2 * pi * (column % sides) / sides;
        const auto turn = [&](const Vector3& v) {
            return Vector3{v.x() * std::cos(angle), v.y(), v.x() * std::sin(angle)};
        };
        return Vertex{base + turn(outline[row].position), turn(outline[row].normal), outline[row].girth};
    });
}

/// The direction at `angle` from straight down, in the plane z = 0.
Vector3 fromBelow(double angle) {
    return {std::sin(angle), -std::cos(angle), 0};
}

} // namespace

void Mesh::add(const Mesh& other) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const auto& [a, b, c] : other.triangles) {
        triangles.push_back({first + a, first + b, first + c});
    }
}

Mesh gridMesh(int rows, int columns, const std::function<Vertex(int, int)>& corner) {
    const auto stride = static_cast<std::uint32_t>(columns + 1);
    Mesh mesh;
    mesh.vertices.reserve(std::size_t{stride} * (rows + 1));
    mesh.triangles.reserve(std::size_t{2} * rows * columns);
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(corner(row, column));
            if (row < rows && column < columns) {
                mesh.triangles.push_back({here, here + stride, here + stride + 1});
                mesh.triangles.push_back({here, here + stride + 1, here + 1});
            }
        }
    }
    return mesh;
}

Mesh sphereMesh(const Vector3& centre, double radius, int sides) {
    const int rings = sides / 2;
    std::vector<Vertex> outline;
    for (int ring = 0; ring <= rings; ++ring) {
        const Vector3 normal = fromBelow(pi * ring / rings);
        outline.push_back({radius * normal, normal, radius});
    }
    return turned(outline, centre, sides);
}

Mesh puckMesh(const Vector3& base, double radius, double height, int sides) {
    constexpr int steps = 3; // in each rounded edge
    const double bevel = 0.3 * std::min(radius, height);
    std::vector<Vertex> outline{{{0, 0, 0}, {0, -1, 0}}};
    for (const int edge : {0, 1}) {
        const Vector3 pivot{radius - bevel, edge == 0 ? bevel : height - bevel, 0};
        for (int step = 0; step <= steps; ++step) {
            const Vector3 normal = fromBelow(pi / 2 * (edge * steps + step) / steps);
            outline.push_back({pivot + bevel * normal, normal});
        }
    }
    outline.push_back({{0, height, 0}, {0, 1, 0}});
    return turned(outline, base, sides);
}

Mesh tubeMesh(const Polyline& path, double radius, int sides) {
    // Each ring takes its first direction from the ring before, so that the wire does not twist.
    std::vector<std::array<Vector3, 2>> axes;
    const std::size_t last = path.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const Vector3 arriving = i > 0 ? directionOf(path[i] - path[i - 1]) : Vector3::Zero();
        const Vector3 leaving = i < last ? directionOf(path[i + 1] - path[i]) : Vector3::Zero();
        const Vector3 along = directionOf(arriving + leaving);
        const Vector3 anyAcross = std::abs(along.y()) < 0.9 ? Vector3{0, 1, 0} : Vector3{1, 0, 0};
        const Vector3 second = (i > 0 ? axes.back()[0] : anyAcross).cross(along).normalized();
        axes.push_back({along.cross(second), second});
    }
    std::vector<std::array<double, 2>> circle(sides);
    for (int side = 0; side < sides; ++side) {
        circle[side] = {std::cos(2 * pi * side / sides), std::sin(2 * pi * side / sides)};
    }
    return gridMesh(static_cast<int>(last), sides, [&](int row, int column) {
        const auto [cosine, sine] = circle[column % sides];
        const Vector3 normal = cosine * axes[row][0] + sine * axes[row][1];
        return Vertex{path[row] + radius * normal, normal, radius};
    });
}

Polyline withBends(const Polyline& path, double reach) {
    constexpr int steps = 8;
    Polyline bent{path.front()};
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
        const Vector3 back = reach * directionOf(path[i - 1] - path[i]);
        const Vector3 on = reach * directionOf(path[i + 1] - path[i]);
        for (int step = 0; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            bent.push_back(path[i] + (1 - t) * (1 - t) * back + t * t * on);
        }
    }
    bent.push_back(path.back());
    return bent;
}

} // namespace bouncelab
