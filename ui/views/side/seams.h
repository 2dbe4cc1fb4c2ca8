#pragma once

// Drawing in a plane that repeats. A period of 0 means that it does not.

#include "core/math/plane.h"

namespace bouncelab {

/// Whether a short step of a ball has taken it out on one side and in on the other.
inline bool crossesSeam(Point from, Point to, Point period) {
    return (period.x > 0 && std::abs(to.x - from.x) > period.x / 2) ||
           (period.y > 0 && std::abs(to.y - from.y) > period.y / 2);
}

/// Calls `visit` with the centre of a ball, and with that of each image which reaches into the first cell.
template <class Visit>
void forEachImage(Point centre, double radius, Point period, Visit visit) {
    const auto shiftOf = [radius](double place, double length) {
        return place < radius ? length : place > length - radius ? -length : 0;
    };
    const Point shift{shiftOf(centre.x, period.x), shiftOf(centre.y, period.y)};
    visit(centre);
    if (shift.x != 0) {
        visit(centre + Point{shift.x, 0});
    }
    if (shift.y != 0) {
        visit(centre + Point{0, shift.y});
    }
    if (shift.x != 0 && shift.y != 0) {
        visit(centre + shift);
    }
}

} // namespace bouncelab
