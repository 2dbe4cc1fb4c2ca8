#include "core/systems/arena/shell_grid.h"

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
    : cell_(cell), period_(period), entries_(balls), table_(std::bit_ceil(balls + 64), none),
      stride_(static_cast<std::size_t>(std::sqrt(static_cast<double>(table_.size())) * 1.03) | 1U) {}

void ShellGrid::add(std::uint32_t ball, const Shell& shell) {
    std::uint32_t index = shell.radius > 0 ? 0 : 1;
    for (double cell = cell_; cell < 2 * shell.reach(); cell *= 2) {
        index += 2;
    }
    while (levels_.size() <= index) {
        const double cell = std::ldexp(cell_, static_cast<int>(levels_.size() / 2));
        levels_.push_back({{cell, period_.length().x}, {cell, period_.length().y}});
    }
    Level& level = levels_[index];
    ++level.members;
    level.reach = std::max(level.reach, shell.reach());
    level.filled = joined(level.filled, shell.anchor);
    Entry& entry = entries_[ball];
    entry = {shell,
             level.x.folded(level.x.cellOf(shell.anchor.x)),
             level.y.folded(level.y.cellOf(shell.anchor.y)),
             none,
             none,
             index};
    entry.next = std::exchange(table_[slotOf(index, entry.column, entry.row)], ball);
    if (entry.next != none) {
        entries_[entry.next].previous = ball;
    }
}

void ShellGrid::remove(std::uint32_t ball) {
    Entry& entry = entries_[ball];
    (entry.previous != none ? entries_[entry.previous].next
                            : table_[slotOf(entry.level, entry.column, entry.row)]) = entry.next;
    if (entry.next != none) {
        entries_[entry.next].previous = entry.previous;
    }
    if (Level& level = levels_[std::exchange(entry.level, none)]; --level.members == 0) {
        level.reach = 0;
        level.filled = emptyBox;
    }
}

bool ShellGrid::overlap(const Shell& a, const Shell& b) const {
    const Point way = period_.shortest(b.anchor - a.anchor);
    const double play = a.play + b.play;
    const Point beyond{std::abs(way.x) - play, std::abs(way.y) - play};
    const Point twice = beyond + Point{std::abs(beyond.x), std::abs(beyond.y)}; // 0 within the play
    return dot(twice, twice) < 4 * (a.radius + b.radius) * (a.radius + b.radius);
}

std::size_t ShellGrid::find(const Shell& shell, std::vector<std::uint32_t>& found) const {
    found.clear();
    std::size_t looks = 0;
    for (std::uint32_t index = 0; index < levels_.size(); index += shell.radius > 0 ? 1 : 2) {
        const Level& level = levels_[index];
        if (level.members == 0) {
            continue;
        }
        const Box near = widened(boxOf(shell.anchor), shell.reach() + level.reach);
        const auto [left, columns] = level.x.cellsOf(near.x, level.filled.x);
        const auto [bottom, rows] = level.y.cellsOf(near.y, level.filled.y);
        if (const auto cells = static_cast<std::size_t>(columns * rows); cells > entries_.size()) {
            looks += entries_.size();
            for (std::uint32_t ball = 0; ball < entries_.size(); ++ball) {
                if (entries_[ball].level == index && overlap(shell, entries_[ball].shell)) {
                    found.push_back(ball);
                }
            }
            continue;
        }
        looks += static_cast<std::size_t>(columns * rows);
        for (std::int64_t up = 0; columns > 0 && up < rows; ++up) {
            const std::int32_t row = level.y.folded(bottom + up);
            for (std::int64_t across = 0; across < columns; ++across) {
                const std::int32_t column = level.x.folded(left + across);
                for (std::uint32_t ball = table_[slotOf(index, column, row)]; ball != none;
                     ball = entries_[ball].next) {
                    const Entry& entry = entries_[ball];
                    if (entry.column == column && entry.row == row && entry.level == index &&
                        overlap(shell, entry.shell)) {
                        found.push_back(ball);
                    }
                }
            }
        }
    }
    return looks;
}

} // namespace bouncelab::arena
