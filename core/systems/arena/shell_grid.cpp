#include "core/systems/arena/shell_grid.h"

#include "core/systems/arena/sieves.h"

#include <bit>

namespace bouncelab::arena {
namespace {

constexpr double outermostCell = 0x1p30; ///< It takes in all that lies beyond.

} // namespace

ShellGrid::Axis::Axis(double cell, double period) : density(1 / cell) {
    if (period > 0) {
        count = static_cast<std::int64_t>(std::clamp(period / cell, 1.0, outermostCell));
        density = static_cast<double>(count) / period;
    }
}

std::int64_t ShellGrid::Axis::cellOf(double place) const {
    // Conversion rounds towards 0, and is much faster than std::floor on the baseline instruction set.
    const double cells = std::clamp(place * density, -outermostCell, outermostCell);
    const auto whole = static_cast<std::int64_t>(cells);
    return whole - (cells < static_cast<double>(whole) ? 1 : 0);
}

std::pair<std::int64_t, std::int64_t> ShellGrid::Axis::cellsOf(Interval wanted, Interval filled) const {
    if (count == 0 || (wanted.low >= 0 && wanted.high * density < static_cast<double>(count))) {
        wanted = {std::max(wanted.low, filled.low), std::min(wanted.high, filled.high)};
        if (wanted.low > wanted.high) {
            return {0, 0};
        }
    }
    const std::int64_t first = cellOf(wanted.low);
    const std::int64_t cells = cellOf(wanted.high) - first + 1;
    return count > 0 && cells >= count ? std::pair{std::int64_t{0}, count} : std::pair{first, cells};
}

ShellGrid::ShellGrid(std::size_t balls, double cell, Period period)
    : cell_(cell), period_(period), shells_(balls), table_(std::bit_ceil(balls / 2 + 16)),
      stride_(static_cast<std::size_t>(std::sqrt(static_cast<double>(table_.size()))) | 1U) {}

std::size_t ShellGrid::levelOf(const Shell& shell) const {
    std::size_t index = shell.radius > 0 ? 0 : 1;
    for (double cell = cell_; cell < 2 * shell.reach(); cell *= 2) {
        index += 2;
    }
    return index;
}

std::size_t ShellGrid::slotOf(std::size_t level, Point anchor) const {
    const Axis& x = levels_[level].x;
    const Axis& y = levels_[level].y;
    return slotOf(level, x.folded(x.cellOf(anchor.x)), y.folded(y.cellOf(anchor.y)));
}

void ShellGrid::add(std::uint32_t ball, const Shell& shell) {
    const std::size_t index = levelOf(shell);
    while (levels_.size() <= index) {
        const double cell = std::ldexp(cell_, static_cast<int>(levels_.size() / 2));
        levels_.push_back({{cell, period_.length().x}, {cell, period_.length().y}});
    }
    Level& level = levels_[index];
    ++level.members;
    level.reach = std::max(level.reach, shell.reach());
    level.filled = joined(level.filled, shell.anchor);
    shells_[ball] = shell;
    table_.add(slotOf(index, shell.anchor), ball);
}

void ShellGrid::remove(std::uint32_t ball) {
    const std::size_t index = levelOf(shells_[ball]);
    table_.remove(slotOf(index, shells_[ball].anchor), ball);
    if (Level& level = levels_[index]; --level.members == 0) {
        level.reach = 0;
        level.filled = emptyBox;
    }
}

std::size_t ShellGrid::gather(const Shell& shell) {
    std::size_t count = 0;
    effort_ = 0;
    for (std::size_t index = 0; index < levels_.size(); index += shell.radius > 0 ? 1 : 2) {
        const Level& level = levels_[index];
        if (level.members == 0) {
            continue;
        }
        const Box near = widened(boxOf(shell.anchor), shell.reach() + level.reach);
        const auto [left, columns] = level.x.cellsOf(near.x, level.filled.x);
        const auto [bottom, rows] = level.y.cellsOf(near.y, level.filled.y);
        if (static_cast<std::size_t>(columns * rows) > table_.size()) { // which covers every level
            for (std::size_t slot = 0; slot < table_.size(); ++slot) {
                count = table_.copyTo(found_, count, slot);
            }
            effort_ += table_.size();
            break;
        }
        effort_ += static_cast<std::size_t>(columns * rows);
        for (std::int64_t up = 0; columns > 0 && up < rows; ++up) {
            const std::size_t row = level.y.folded(bottom + up);
            for (std::int64_t across = 0; across < columns; ++across) {
                count = table_.copyTo(found_, count, slotOf(index, level.x.folded(left + across), row));
            }
        }
    }
    effort_ += count;
    return count;
}

std::span<const std::uint32_t> ShellGrid::find(const Shell& shell) {
    const std::size_t count = gather(shell);
    return std::span(found_).first(
        siftShells(shells_.data(), std::span(found_).first(count), shell, period_));
}

// These guess that the search is over the nine cells around, and that those lie beside no seam.
void ShellGrid::prefetchCells(std::uint32_t ball, Point place) const {
    const std::size_t middle = slotOf(levelOf(shells_[ball]), place);
    for (const std::size_t row : {middle - stride_, middle, middle + stride_}) {
        table_.prefetchAt((row - 1) & (table_.size() - 1));
        table_.prefetchAt((row + 1) & (table_.size() - 1));
    }
}

void ShellGrid::prefetchShells(std::uint32_t ball, Point place) const {
    const std::size_t middle = slotOf(levelOf(shells_[ball]), place);
    for (const std::size_t row : {middle - stride_, middle, middle + stride_}) {
        for (const std::size_t slot : {row - 1, row, row + 1}) {
            table_.prefetchRecords<3>(slot & (table_.size() - 1), shells_.data());
        }
    }
}

} // namespace bouncelab::arena
