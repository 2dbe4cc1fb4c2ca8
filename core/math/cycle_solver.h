#pragma once

// Cycles of an area-preserving map of the plane, whose coordinates are of order 1.

#include "core/math/geometry.h"
#include "core/math/multipliers.h"

#include <optional>
#include <span>
#include <vector>

namespace bouncelab {

/// One application of a map, with its derivatives.
struct MapStep {
    Point image;
    Point byX;
    Point byY;
    double time = 0; ///< Seconds.
};

class CycleMap {
public:
    virtual ~CycleMap() = default;

    /// Nothing where the map is not defined or not smooth.
    [[nodiscard]] virtual std::optional<MapStep> step(Point point) const = 0;
};

struct Cycle {
    std::vector<Point> points;
    Multipliers multipliers;
    double period = 0;
};

/// Newton's method on all the points at once (multiple shooting). Nothing if it does not converge.
std::optional<Cycle> refineCycle(const CycleMap& map, const std::vector<Point>& guess);

/// Cycles of just `length` points, from the close returns of the paths through `starts`; the most stable
/// first. Of cycles with the same period and multipliers, such as mirror images, one is kept.
std::vector<Cycle> findCycles(const CycleMap& map, std::span<const Point> starts, std::size_t length);

} // namespace bouncelab
