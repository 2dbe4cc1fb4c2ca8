#pragma once

// The two loops over many balls that are most of a gas's work, in vectors. Which balls matter is too random
// for a branch. Every instruction set gives the same bits. Both read their list on to the next multiple of
// eight entries.

#include "core/systems/arena/disc.h"
#include "core/systems/arena/shell_grid.h"

namespace bouncelab::arena {

/// Finds which of some discs a flight meets first, in the ordinary case.
struct CourseSieve {
    CourseSieve(Period seams, double fall, double rounding);

    /// A ball at one time.
    struct Course {
        Point position;
        Point velocity;
        double now = 0;
        double radius = 0;
    };

    struct Result {
        double wait = HUGE_VAL;
        double approach = 0;
        std::uint32_t partner = 0;
        /// None is carried, none touches already, and no two come within rounding of each other.
        bool isOrdinary = true;
    };

    /// `balls` is not empty.
    [[nodiscard]] Result firstOf(const Disc* discs, std::span<const std::uint32_t> balls,
                                 const Course& own) const {
        return loop(*this, discs, balls, own);
    }

    using Loop = Result (*)(const CourseSieve&, const Disc*, std::span<const std::uint32_t>, const Course&);

    Period period;
    double gravity;
    double noise;
    double inland; ///< The square of a distance below which no way is shorter across a seam.
    Loop loop;     ///< Chosen once, since choosing would be a tenth of its work.
};

/// Moves the balls whose shells overlap `own` to the front, and returns how many they are.
std::size_t siftShells(const Shell* shells, std::span<std::uint32_t> balls, const Shell& own, Point period);

} // namespace bouncelab::arena
