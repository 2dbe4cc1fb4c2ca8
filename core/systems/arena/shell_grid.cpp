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
    if (isInland(wanted)) {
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
    : cell_(cell), period_(period), shells_(balls + 1), slots_(balls), table_(std::bit_ceil(balls / 2 + 16)),
      stride_(static_cast<std::size_t>(std::sqrt(static_cast<double>(table_.size()))) | 1U) {}

std::size_t ShellGrid::levelOf(const Shell& shell) const {
    std::size_t index = shell.radius > 0 ? 0 : 1;
    for (double cell = cell_; cell < 2 * shell.reach(); cell *= 2) {
        index += 2;
    }
    return index;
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
    slots_[ball] = static_cast<std::uint32_t>(slotOf(index, level.x.folded(level.x.cellOf(shell.anchor.x)),
                                                     level.y.folded(level.y.cellOf(shell.anchor.y))));
    table_.add(slots_[ball], ball);
}

void ShellGrid::remove(std::uint32_t ball) {
    const std::size_t index = levelOf(shells_[ball]);
    table_.remove(slots_[ball], ball);
    if (Level& level = levels_[index]; --level.members == 0) {
        level.reach = 0;
        level.filled = emptyBox;
    }
}

std::span<const std::uint32_t> ShellGrid::find(const Shell& shell) {
    // First all candidates and then their shells, so that neither waits for memory one at a time.
    std::size_t count = 0;
    bool crossesSeam = false;
    effort_ = 0;
    const auto gather = [&](std::size_t first, std::size_t slots) {
        const std::size_t spare = (slots + 1) * (Table::room + 1);
        if (found_.size() < count + spare) {
            found_.resize(count + spare);
        }
        const std::size_t mask = table_.size() - 1;
        for (std::size_t slot = first; slot < first + slots; ++slot) {
            count = table_.copyTo(found_, count, slot & mask, spare);
        }
        effort_ += slots;
    };
    for (std::size_t index = 0; index < levels_.size(); index += shell.radius > 0 ? 1 : 2) {
        const Level& level = levels_[index];
        if (level.members == 0) {
            continue;
        }
        const Box near = widened(boxOf(shell.anchor), shell.reach() + level.reach);
        crossesSeam = crossesSeam || !level.x.isInland(near.x) || !level.y.isInland(near.y);
        const auto [left, columns] = level.x.cellsOf(near.x, level.filled.x);
        const auto [bottom, rows] = level.y.cellsOf(near.y, level.filled.y);
        if (static_cast<std::size_t>(columns * rows) > table_.size()) { // which covers every level
            gather(0, table_.size());
            crossesSeam = true;
            break;
        }
        const std::size_t column = level.x.folded(left);
        const auto all = static_cast<std::size_t>(columns);
        const std::size_t beforeSeam =
            level.x.count > 0 ? std::min(all, static_cast<std::size_t>(level.x.count) - column) : all;
        for (std::int64_t up = 0; columns > 0 && up < rows; ++up) {
            const std::size_t row = level.y.folded(bottom + up);
            gather(slotOf(index, column, row), beforeSeam);
            if (beforeSeam < all) {
                gather(slotOf(index, 0, row), all - beforeSeam);
            }
        }
    }
    effort_ += count;
    const std::span candidates = std::span(found_).first(count);
    return candidates.first(
        siftShells(shells_.data(), candidates, shell, crossesSeam ? period_.length() : Point()));
}

// These guess that the search is over the nine cells around the present one, and that those lie beside no
// seam.
void ShellGrid::prefetchCells(std::uint32_t ball) const {
    const std::size_t middle = slots_[ball];
    for (const std::size_t row : {middle - stride_, middle, middle + stride_}) {
        table_.prefetchAt((row - 1) & (table_.size() - 1));
        table_.prefetchAt((row + 1) & (table_.size() - 1));
    }
}

void ShellGrid::prefetchShells(std::uint32_t ball) const {
    const std::size_t middle = slots_[ball];
    for (const std::size_t row : {middle - stride_, middle, middle + stride_}) {
        for (const std::size_t slot : {row - 1, row, row + 1}) {
            table_.prefetchRecords<3>(slot & (table_.size() - 1), shells_.data());
        }
    }
}

} // namespace bouncelab::arena
