#pragma once

#include "core/systems/arena/period.h"
#include "core/systems/arena/short_lists.h"

namespace bouncelab::arena {

/// All that a ball can cover while its centre stays in a square.
struct alignas(32) Shell {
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

    [[nodiscard]] const Shell& shellOf(std::uint32_t ball) const { return shells_[ball]; }
    void add(std::uint32_t ball, const Shell& shell);
    void remove(std::uint32_t ball);
    /// The balls whose shells overlap this one, until the next call. One may come twice. Two points never
    /// meet.
    std::span<const std::uint32_t> find(const Shell& shell);
    /// How many cells and shells the last call has looked at.
    [[nodiscard]] std::size_t effort() const { return effort_; }

    void prefetchOf(std::uint32_t ball) const {
        prefetch(&shells_[ball]);
        prefetch(&slots_[ball]);
    }
    // For a later find() of a ball's next shell: first the one, and some time later the other.
    void prefetchCells(std::uint32_t ball) const;
    void prefetchShells(std::uint32_t ball) const;

    [[nodiscard]] std::size_t footprint() const {
        return shells_.size() * (sizeof(Shell) + sizeof(std::uint32_t)) + table_.footprint();
    }

private:
    using Table = ShortLists<32>;

    /// One direction of one grid.
    struct Axis {
        Axis(double cell, double period);

        [[nodiscard]] std::int64_t cellOf(double place) const;
        /// Whether it reaches over no seam.
        [[nodiscard]] bool isInland(Interval range) const {
            return count == 0 || (range.low >= 0 && range.high * density < static_cast<double>(count));
        }
        /// The first and the count of the cells that meet `wanted`. No shell lies outside `filled`.
        [[nodiscard]] std::pair<std::int64_t, std::int64_t> cellsOf(Interval wanted, Interval filled) const;
        /// Of a cell that is at most a period away.
        [[nodiscard]] std::size_t folded(std::int64_t cell) const {
            return static_cast<std::size_t>(cell < 0 ? cell + count : cell >= count ? cell - count : cell);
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

    [[nodiscard]] std::size_t levelOf(const Shell& shell) const;
    [[nodiscard]] std::size_t slotOf(std::size_t level, std::size_t column, std::size_t row) const {
        return (row * stride_ + column + level * 0x9E3779B1U) & (table_.size() - 1);
    }

    double cell_;
    Period period_;
    LargeVector<Shell> shells_; ///< With one to spare, since a slot's count may be read as a ball.
    LargeVector<std::uint32_t> slots_;
    Table table_; ///< Cells that are near each other lie near in it.
    std::size_t stride_;
    std::vector<Level> levels_; ///< For each size: of balls, and then of points.
    std::vector<std::uint32_t> found_;
    std::size_t effort_ = 0;
};

} // namespace bouncelab::arena
