#pragma once

#include "core/math/geometry.h"

#include <functional>
#include <vector>

namespace bouncelab {

/// An optional ability of a Simulation of many bodies: to read them during an advance, while each is in the
/// cache anyway. Reading a million afterwards takes as long as advancing them, since both wait for memory.
/// The readings have the same bits either way. A clone does not take over what was asked for.
class BulkReadings {
public:
    virtual ~BulkReadings() = default;

    /// Reads the mean spacing at time `first`, at next(first), and so on. An advance needs memory for each of
    /// these times that it passes.
    virtual void readSpacing(double first, std::function<double(double)> next) = 0;
    /// The readings of the advances finished since the last call, as (time, spacing).
    virtual std::vector<Point> takeSpacings() = 0;

    /// Reads the positions at the end of every later advance.
    virtual void readPositions() = 0;
    /// Those at the end of the last advance, which must be finished. Empty if they were taken before.
    /// The next ones are written into `spare`, which saves fresh memory if it has their size.
    virtual std::vector<Point> takePositions(std::vector<Point> spare) = 0;
};

} // namespace bouncelab
