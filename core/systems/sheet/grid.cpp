#include "core/systems/sheet/grid.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::sheet {
namespace {

void extend(Grid::Span& span, std::size_t column) {
    span = {span.end == 0 ? column : span.first, column + 1};
}

} // namespace

Grid::Grid(const Setup& setup, std::size_t cellCount)
    : cells(cellCount), stride((cells / alignment + 1) * alignment),
      spacing(setup.size / static_cast<double>(cells)), moving(cells + 1), plain(cells + 1) {
    // In cells from the middle, so that the nodes' own places are whole numbers.
    const double half = static_cast<double>(cells) / 2;
    const auto halfChord = [&](double across) {
        return setup.outline == Outline::Round ? std::sqrt(half * half - across * across) : half;
    };
    const auto arms = [](double chord, double along) {
        return 1 / std::min(1.0, chord - along) + 1 / std::min(1.0, chord + along);
    };
    for (std::size_t row = 1; row < cells; ++row) {
        const double z = static_cast<double>(row) - half;
        for (std::size_t column = 1; column < cells; ++column) {
            const double x = static_cast<double>(column) - half;
            if (std::abs(x) >= halfChord(z)) {
                continue;
            }
            extend(moving[row], column);
            const double stiffness = arms(halfChord(z), x) + arms(halfChord(x), z);
            if (stiffness == 4) {
                extend(plain[row], column);
            } else {
                // With at most three moving neighbours, no mode is then faster than 8 (Gershgorin's bound).
                rim.push_back({row * stride + column, stiffness, std::max(1.0, (stiffness + 3) / 8)});
            }
        }
    }
}

Grid::Span Grid::linesNear(double middle, double reach) const {
    const auto count = static_cast<double>(cells);
    const auto line = [&](double at) {
        return static_cast<std::size_t>(std::clamp(std::ceil(at / spacing + count / 2), 0.0, count));
    };
    return {line(middle - reach), line(middle + reach)};
}

double Grid::massAt(std::size_t row, std::size_t column) const {
    if (plain[row].first <= column && column < plain[row].end) {
        return 1;
    }
    return std::ranges::lower_bound(rim, row * stride + column, {}, &RimNode::index)->mass;
}

} // namespace bouncelab::sheet
