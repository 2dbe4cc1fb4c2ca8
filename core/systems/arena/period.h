#pragma once

#include "core/math/plane.h"

namespace bouncelab::arena {

/// How the plane repeats.
class Period {
public:
    /// 0 where it does not.
    explicit Period(Point wrap)
        : length_(wrap), half_{wrap.x > 0 ? wrap.x / 2 : HUGE_VAL, wrap.y > 0 ? wrap.y / 2 : HUGE_VAL} {}

    [[nodiscard]] Point length() const { return length_; }
    /// Infinite if the plane does not repeat.
    [[nodiscard]] double least() const { return 2 * std::min(half_.x, half_.y); }

    /// The shortest of the ways that lead to the same place.
    [[nodiscard]] Point shortest(Point way) const {
        return {shortest(way.x, half_.x), shortest(way.y, half_.y)};
    }

    /// Calls `visit` with no shift, and with those to the cells around.
    template <class Visit>
    void forShifts(Visit visit) const {
        const int across = length_.x > 0 ? 1 : 0;
        const int up = length_.y > 0 ? 1 : 0;
        for (int column = -across; column <= across; ++column) {
            for (int row = -up; row <= up; ++row) {
                visit(Point{column * length_.x, row * length_.y});
            }
        }
    }

private:
    static double shortest(double way, double half) {
        if (std::abs(way) <= half) [[likely]] {
            return way;
        }
        return std::abs(way) <= 3 * half ? way - std::copysign(2 * half, way) : std::remainder(way, 2 * half);
    }

    Point length_;
    Point half_;
};

} // namespace bouncelab::arena
