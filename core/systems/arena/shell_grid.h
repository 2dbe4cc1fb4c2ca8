#pragma once

#include "core/base/large_vector.h"
#include "core/systems/arena/period.h"

#include <cstdint>

namespace bouncelab::arena {

/// All that a ball can cover while its centre stays in a square.
struct Shell {
    Point anchor;    ///< The middle of the square; in the first cell, if the plane repeats.
    double play = 0; ///< Half its side.
    double radius = 0;

    [[nodiscard]] double reach() const { return play + radius; }
};

/// Finds the shells that overlap, in an unbounded plane and at any mix of sizes. Each size has its own grid,
/// with cells twice as wide as the last, and all cells share one hash table.
class ShellGrid {
public:
    /// `cell` is the width of the smallest cells.
    ShellGrid(std::size_t balls, double cell, Period period);

    [[nodiscard]] const Shell& shellOf(std::uint32_t ball) const { return entries_[ball].shell; }
    void add(std::uint32_t ball, const Shell& shell);
    void remove(std::uint32_t ball);
    /// Replaces `found` by the balls whose shells overlap this one. Two points never meet. Returns how many
    /// cells it has looked at.
    std::size_t find(const Shell& shell, std::vector<std::uint32_t>& found) const;

    [[nodiscard]] std::size_t footprint() const {
        return entries_.size() * sizeof(Entry) + table_.size() * sizeof(std::uint32_t);
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Entry {
        Shell shell;
        std::int32_t column = 0;
        std::int32_t row = 0;
        std::uint32_t next = none;
        std::uint32_t previous = none;
        std::uint32_t level = none;
    };

    /// One direction of one grid.
    struct Axis {
        Axis(double cell, double period);

        [[nodiscard]] std::int64_t cellOf(double place) const;
        /// The first and the count of the cells that meet `wanted`. No shell lies outside `filled`.
        [[nodiscard]] std::pair<std::int64_t, std::int64_t> cellsOf(Interval wanted, Interval filled) const;
        /// Of a cell that is at most a period away.
        [[nodiscard]] std::int32_t folded(std::int64_t cell) const {
            return static_cast<std::int32_t>(cell < 0 ? cell + count : cell >= count ? cell - count : cell);
        }

        double density;         ///< Cells in a metre.
        std::int64_t count = 0; ///< In a period; 0 if there is none.
    };

    struct Level {
        Axis x;
        Axis y;
        std::size_t members = 0;
        // Of all that it has held since it was last empty.
        double reach = 0;
        Box filled = emptyBox;
    };

    [[nodiscard]] bool overlap(const Shell& a, const Shell& b) const;
    [[nodiscard]] std::size_t slotOf(std::uint32_t level, std::int32_t column, std::int32_t row) const {
        return (static_cast<std::size_t>(row) * stride_ + static_cast<std::size_t>(column) +
                std::size_t{level} * 0x9E3779B1U) &
               (table_.size() - 1);
    }

    double cell_;
    Period period_;
    LargeVector<Entry> entries_;
    LargeVector<std::uint32_t> table_; ///< The first ball of each slot. Cells that are near lie near in it.
    std::size_t stride_;
    std::vector<Level> levels_; ///< For each size: of balls, and then of points.
};

} // namespace bouncelab::arena
