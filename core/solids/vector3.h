#pragma once

#include <cmath>

namespace bouncelab {

/// A point or a direction in space. Up is y.
struct Vector3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vector3 operator*(double k, Vector3 a) { return {k * a.x, k * a.y, k * a.z}; }
    bool operator==(const Vector3&) const = default;

    [[nodiscard]] double dot(Vector3 b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Vector3 cross(Vector3 b) const {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
    [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
    /// The same direction with length 1; up, where there is no direction.
    [[nodiscard]] Vector3 unit() const {
        const double size = length();
        return size > 0 ? 1 / size * *this : Vector3{0, 1, 0};
    }
};

} // namespace bouncelab
