#pragma once

#include "core/math/event_finder.h"
#include "core/systems/floor/floor.h"

namespace bouncelab {

/// Where a flight begins, as seen from the floor. The speed is kept apart from the ball's own velocity,
/// whose rounding would swamp the last small hops on a moving table.
struct TakeOff {
    FloorState floor;
    double gap = 0;
    double speed = 0; ///< Away from the floor.
};

/// Finds where one flight meets the moving table. A view: its arguments must outlive it.
class TableSearch {
public:
    TableSearch(const Floor& floor, const Flight& flight, const TakeOff& takeOff)
        : floor_(floor), flight_(flight), takeOff_(takeOff) {}

    /// The ball's height above the table and its rate of change, `s` seconds after the take-off.
    [[nodiscard]] ValueAndSlope<double> gap(double s) const;
    /// Does a bounded share of the search. The flight is known to be clear up to `from`.
    [[nodiscard]] SearchResult search(double from) const;

private:
    [[nodiscard]] std::optional<double> shortHop() const;
    /// The times between which the ball is higher than the table ever gets; empty if there are none.
    [[nodiscard]] Interval outOfReach() const;

    const Floor& floor_;
    const Flight& flight_;
    const TakeOff& takeOff_;
};

} // namespace bouncelab
