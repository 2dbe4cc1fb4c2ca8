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
        if (std::abs(way.x) > half_.x) [[unlikely]] {
            way.x = std::remainder(way.x, length_.x);
        }
        if (std::abs(way.y) > half_.y) [[unlikely]] {
            way.y = std::remainder(way.y, length_.y);
        }
        return way;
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
    Point length_;
    Point half_;
};

} // namespace bouncelab::arena
