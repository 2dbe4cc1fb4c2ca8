#include "core/instruments/common/value_grid.h"

#include "core/base/parallel.h"
#include "core/math/exponent.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// The cells on the grid of this stride that no coarser grid has.
std::vector<std::size_t> newCells(std::size_t side, std::size_t stride) {
    std::vector<std::size_t> cells;
    for (std::size_t row = 0; row < side; row += stride) {
        for (std::size_t column = 0; column < side; column += stride) {
            if (stride == ValueGrid::coarsestStride || ((row | column) & stride) != 0) {
                cells.push_back(row * side + column);
            }
        }
    }
    return cells;
}

} // namespace

ValueGrid::ValueGrid(const Box& covered, std::size_t cellsAcross)
    : region(covered), side(cellsAcross), values(side * side, NAN) {}

Point ValueGrid::centreOf(std::size_t cell) const {
    const auto place = [this](std::size_t index, Interval range) {
        return range.low + range.length() * (static_cast<double>(index) + 0.5) / static_cast<double>(side);
    };
    return {place(cell % side, region.x), place(cell / side, region.y)};
}

ValueGrid ValueGrid::clearOf(const ValueGrid& errors) const {
    ValueGrid clear = *this;
    std::ranges::transform(values, errors.values, clear.values.begin(), [](double value, double error) {
        return std::abs(value) <= Exponent::errorsFor95 * error ? 0 : value;
    });
    return clear;
}

void ValueGrid::fill(std::size_t cell, std::size_t stride, double value) {
    for (std::size_t row = 0; row < std::min(stride, side - cell / side); ++row) {
        std::fill_n(&values[cell + row * side], std::min(stride, side - cell % side), value);
    }
}

void ValueGrid::sharpen(std::size_t batch, const std::stop_token& stop, const Batch& compute,
                        const std::function<void(std::size_t)>& afterStride) const {
    for (std::size_t stride = coarsestStride; stride > 0 && !stop.stop_requested(); stride /= 2) {
        const std::vector<std::size_t> cells = newCells(side, stride);
        inParallel((cells.size() + batch - 1) / batch, [&](std::size_t task) {
            if (const std::size_t first = task * batch; !stop.stop_requested()) {
                compute(std::span(cells).subspan(first, std::min(batch, cells.size() - first)), stride);
            }
        });
        if (afterStride && !stop.stop_requested()) {
            afterStride(stride);
        }
    }
}

} // namespace bouncelab
