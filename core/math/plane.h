#pragma once

// Points as vectors of the plane. Only + − × ÷ √ are used, so every machine gives the same bits.

#include "core/math/geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace bouncelab {

constexpr Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Point operator-(Point a) {
    return {-a.x, -a.y};
}
constexpr Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor};
}
constexpr Point operator/(Point a, double divisor) {
    return {a.x / divisor, a.y / divisor};
}
constexpr double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}
/// Positive if `b` points to the left of `a`.
constexpr double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}
/// Turned anticlockwise by a right angle.
constexpr Point leftOf(Point a) {
    return {-a.y, a.x};
}
/// Turned anticlockwise by the angle of the unit vector `turn`.
constexpr Point turned(Point a, Point turn) {
    return a * turn.x + leftOf(a) * turn.y;
}
/// The vector with these components along two unit vectors.
constexpr Point withComponents(Point first, double alongFirst, Point second, double alongSecond) {
    return (leftOf(first) * alongSecond - leftOf(second) * alongFirst) / cross(first, second);
}
inline double norm(Point a) {
    return std::sqrt(dot(a, a));
}
/// Up, for a vector of no length.
inline Point unit(Point a) {
    const double size = norm(a);
    return size > 0 ? a / size : Point{0, 1};
}
/// The one function here that calls the C library.
inline Point heading(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

/// Holds nothing, and is what joined() starts from.
inline constexpr Box emptyBox{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}};

constexpr Box boxOf(Point a) {
    return {{a.x, a.x}, {a.y, a.y}};
}
constexpr Box joined(const Box& a, const Box& b) {
    return {{std::min(a.x.low, b.x.low), std::max(a.x.high, b.x.high)},
            {std::min(a.y.low, b.y.low), std::max(a.y.high, b.y.high)}};
}
constexpr Box joined(const Box& box, Point a) {
    return joined(box, boxOf(a));
}
constexpr Box widened(const Box& box, Point by) {
    return {{box.x.low - by.x, box.x.high + by.x}, {box.y.low - by.y, box.y.high + by.y}};
}
constexpr Box widened(const Box& box, double by) {
    return widened(box, Point{by, by});
}
constexpr Box shifted(const Box& box, Point by) {
    return {{box.x.low + by.x, box.x.high + by.x}, {box.y.low + by.y, box.y.high + by.y}};
}
constexpr bool overlap(const Box& a, const Box& b) {
    return a.x.low <= b.x.high && b.x.low <= a.x.high && a.y.low <= b.y.high && b.y.low <= a.y.high;
}
constexpr Point middleOf(const Box& box) {
    return {box.x.middle(), box.y.middle()};
}

} // namespace bouncelab
