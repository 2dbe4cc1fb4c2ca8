#pragma once

#include "core/math/geometry.h"

#include <functional>
#include <span>
#include <stop_token>
#include <vector>

namespace bouncelab {

/// Values on a square grid of cells, row by row from the bottom. NaN where there is none.
///
/// A map fills it from coarse to fine, and each value stands in for its neighbours until they have their own.
struct ValueGrid {
    static constexpr std::size_t coarsestStride = 16;

    ValueGrid() = default;
    ValueGrid(const Box& covered, std::size_t cellsAcross);

    Box region;
    std::size_t side = 0;
    std::vector<double> values;

    [[nodiscard]] Point centreOf(std::size_t cell) const;
    /// With 0 for each value that cannot be told from it.
    [[nodiscard]] ValueGrid clearOf(const ValueGrid& errors) const;
    /// Sets the square of `stride` cells a side that has this one as its lower left corner.
    void fill(std::size_t cell, std::size_t stride, double value);

    using Batch = std::function<void(std::span<const std::size_t> cells, std::size_t stride)>;
    /// Calls `compute` on all cores for every cell, at most `batch` at a time, and `afterStride` between one
    /// fineness and the next.
    void sharpen(std::size_t batch, const std::stop_token& stop, const Batch& compute,
                 const std::function<void(std::size_t stride)>& afterStride = {}) const;
};

} // namespace bouncelab
