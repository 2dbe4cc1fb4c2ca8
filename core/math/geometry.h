#pragma once

namespace bouncelab {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

/// A closed range of numbers.
struct Interval {
    double low = 0;
    double high = 0;

    [[nodiscard]] constexpr double length() const { return high - low; }
    [[nodiscard]] constexpr double middle() const { return low + length() / 2; }
    [[nodiscard]] constexpr bool contains(double value) const { return low <= value && value <= high; }
    bool operator==(const Interval&) const = default;
};

struct Box {
    Interval x;
    Interval y;

    bool operator==(const Box&) const = default;
};

} // namespace bouncelab
