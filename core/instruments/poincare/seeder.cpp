#include "core/instruments/poincare/seeder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bouncelab {

Seeder::Seeder(const Section& section)
    : section_(section), bounds_(section.bounds()), drawn_(std::size_t{side} * side), barred_(drawn_.size()) {
}

void Seeder::mark(Point drawn) {
    const double column = (drawn.x - bounds_.x.low) / bounds_.x.length() * side;
    const double row = (drawn.y - bounds_.y.low) / bounds_.y.length() * side;
    if (column >= 0 && column < side && row >= 0 && row < side) {
        drawn_[static_cast<std::size_t>(row) * side + static_cast<std::size_t>(column)] = true;
    }
}

Point Seeder::pointIn(std::size_t cell) const {
    // Each sweep takes another place in the cell, by steps that never repeat.
    const auto place = [this](std::size_t index, double stride, Interval range) {
        const double within = std::fmod(0.5 + stride * sweeps_, 1.0);
        return range.low + range.length() * (static_cast<double>(index) + within) / side;
    };
    return {place(cell % side, 0.7548776662466927, bounds_.x),
            place(cell / side, 0.5698402909980532, bounds_.y)};
}

std::vector<int> Seeder::clearances() const {
    // A chamfer transform: steps cost 3 along an axis and 4 along a diagonal, forwards and then backwards.
    // The frame counts as drawn, or else every first orbit would hug it.
    std::vector<int> distance(drawn_.size());
    std::transform(drawn_.begin(), drawn_.end(), distance.begin(),
                   [](bool drawn) { return drawn ? 0 : 8 * side; });
    const auto at = [&](int row, int column) {
        return row < 0 || column < 0 || column >= side ? 0 : distance[row * side + column];
    };
    for (int pass = 0; pass < 2; ++pass) {
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                distance[row * side + column] =
                    std::min({at(row, column), at(row, column - 1) + 3, at(row - 1, column) + 3,
                              at(row - 1, column - 1) + 4, at(row - 1, column + 1) + 4});
            }
        }
        std::ranges::reverse(distance);
    }
    return distance;
}

std::optional<Point> Seeder::next() {
    for (int attempt = 0; attempt < 2; ++attempt) {
        const std::vector<int> clearance = clearances();
        std::vector<std::size_t> cells(drawn_.size());
        std::iota(cells.begin(), cells.end(), 0);
        std::erase_if(cells, [this](std::size_t cell) { return drawn_[cell] || barred_[cell]; });
        std::ranges::stable_sort(cells, std::greater(), [&](std::size_t cell) { return clearance[cell]; });
        for (const std::size_t cell : cells) {
            if (section_.startAt(pointIn(cell))) {
                drawn_[cell] = true;
                return pointIn(cell);
            }
            barred_[cell] = true;
        }
        drawn_.assign(drawn_.size(), false);
        ++sweeps_;
    }
    return std::nullopt;
}

} // namespace bouncelab
