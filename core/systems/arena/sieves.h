#pragma once

// The two loops over many balls that are most of a gas's work, in vectors. Which balls matter is too random
// for a branch. Every instruction set gives the same bits. Both read their list on to the next multiple of
// four entries.

#include "core/systems/arena/disc.h"
#include "core/systems/arena/shell_grid.h"

namespace bouncelab::arena {

/// Which of some discs a flight meets first, in the ordinary case.
struct CourseSieve {
    Period period;
    double gravity = 0;
    double noise = 0;

    struct Result {
        double wait = HUGE_VAL;
        double approach = 0;
        std::uint32_t partner = 0;
        /// None is carried, none touches already, and no two come within rounding of each other.
        bool isOrdinary = true;
    };

    /// `own` is at its `since`, and `balls` is not empty.
    [[nodiscard]] Result firstOf(const Disc* discs, std::span<const std::uint32_t> balls,
                                 const Disc& own) const;
};

/// Moves the balls whose shells overlap `own` to the front, and returns how many they are.
std::size_t siftShells(const Shell* shells, std::span<std::uint32_t> balls, const Shell& own, Point period);

} // namespace bouncelab::arena
