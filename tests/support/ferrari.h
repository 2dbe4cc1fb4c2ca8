#pragma once

// The usual way to bounce a ball in a circular bowl: Ferrari's formula for the quartic, one ball at a time.
// It shares no code with the product, and is the baseline for both tests and benchmarks.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace bouncelab::testing {

/// The largest real root of m³ + a·m² + b·m + c, by Cardano's or Viète's formula.
inline double largestCubicRoot(double a, double b, double c) {
    const double q = (a * a - 3 * b) * (1.0 / 9);
    const double r = (a * (2 * a * a - 9 * b) + 27 * c) * (1.0 / 54);
    if (r * r < q * q * q) {
        const double rootQ = std::sqrt(q);
        return 2 * rootQ * std::cos(std::acos(-r / (q * rootQ)) * (1.0 / 3)) - a / 3;
    }
    const double big = -std::copysign(std::cbrt(std::abs(r) + std::sqrt(r * r - q * q * q)), r);
    return big + (big != 0 ? q / big : 0) - a / 3;
}

/// Writes the real roots of t⁴ + a·t³ + b·t² + c·t + d, and returns how many there are.
inline std::size_t quarticRoots(double a, double b, double c, double d, std::array<double, 4>& roots) {
    const double shift = a / 4;
    const double p = b - 6 * shift * shift;
    const double q = c - 2 * b * shift + 8 * shift * shift * shift;
    const double r = d - c * shift + b * shift * shift - 3 * shift * shift * shift * shift;
    // With m from the resolvent cubic, the quartic in u = t + shift is (u² + p/2 + m)² − (s·u − w)².
    const double m = std::max(0.0, largestCubicRoot(p, p * p / 4 - r, -q * q / 8));
    const double middle = p / 2 + m;
    const double s = std::sqrt(2 * m);
    const double w = m > 1e-4 * std::abs(p) ? q / (2 * s)
                                            : std::copysign(std::sqrt(std::max(0.0, middle * middle - r)), q);
    std::size_t count = 0;
    for (const double sign : {1.0, -1.0}) {
        if (const double discriminant = s * s - 4 * (middle + sign * w); discriminant >= 0) {
            const double spread = std::sqrt(discriminant);
            roots[count++] = (sign * s + spread) / 2 - shift;
            roots[count++] = (sign * s - spread) / 2 - shift;
        }
    }
    return count;
}

/// An elastic ball under gravity, which must not be 0.
struct FerrariBall {
    double radius = 1;
    double ceiling = 3;
    double gravity = 9.81;
    double t = 0;
    double x = 0;
    double y = 0;
    double vx = 0;
    double vy = 0;

    /// Goes to the next event, and returns its kind: 0 for the bowl, 1 for a wall, 2 for the ceiling.
    std::size_t bounce() {
        double wait =
            vx != 0 ? (std::copysign(radius, vx) - x) / vx : std::numeric_limits<double>::infinity();
        std::size_t kind = 1;
        if (const double arrival = vy * vy - 2 * gravity * (ceiling - y); vy > 0 && arrival > 0) {
            if (const double rise = (vy - std::sqrt(arrival)) / gravity; rise < wait) {
                wait = rise;
                kind = 2;
            }
        }
        const double u = y - radius;
        const double scale = 4 / (gravity * gravity);
        std::array<double, 4> roots{};
        const std::size_t count =
            quarticRoots(-gravity * vy * scale, (vx * vx + vy * vy - gravity * u) * scale,
                         2 * (x * vx + u * vy) * scale, (x * x + u * u - radius * radius) * scale, roots);
        for (std::size_t i = 0; i < count; ++i) {
            const double s = roots[i];
            const double level = u + s * (vy - gravity * s / 2);
            // Only a way out through the circle's lower half counts.
            if (s > 0 && s < wait && level < 0 && (x + vx * s) * vx + level * (vy - gravity * s) > 0) {
                wait = s;
                kind = 0;
            }
        }
        t += wait;
        x += vx * wait;
        y += wait * (vy - gravity * wait / 2);
        vy -= gravity * wait;
        if (kind == 0) {
            const double level = y - radius;
            const double push = 2 * (vx * x + vy * level) / (x * x + level * level);
            vx -= push * x;
            vy -= push * level;
        } else {
            (kind == 1 ? vx : vy) *= -1;
        }
        return kind;
    }
};

} // namespace bouncelab::testing
