#pragma once

#include "core/systems/sheet/grid.h"

#include <boost/align/aligned_allocator.hpp>

#include <memory>

namespace bouncelab::sheet {

/// The sheet's heights at the two ends of one time step, moved on by the leapfrog rule.
class Cloth {
public:
    struct Energies {
        double stretch = 0;
        double motion = 0;
    };

    /// Flat and at rest. A wave must cross less than 1/√2 of a cell in `step`.
    Cloth(const Setup& setup, std::size_t cells, double step);

    /// One step with no ball.
    void advance();

    [[nodiscard]] const Grid& grid() const { return *grid_; }
    /// At the step's start and at its end, by Grid's index.
    [[nodiscard]] const double* before() const { return &heights_[before_]; }
    [[nodiscard]] const double* after() const { return &heights_[after_]; }
    [[nodiscard]] double* after() { return &heights_[after_]; }
    /// The mass with which a plain node resists a push during one step. Damping adds to it.
    [[nodiscard]] double inertia() const { return nodeMass_ * (1 + halfLoss_); }

    /// In the middle of the step. Without damping, advance() keeps their sum to rounding error.
    [[nodiscard]] Energies energies() const;

private:
    std::shared_ptr<const Grid> grid_;
    double tension_;
    double nodeMass_;
    double coupling_;        ///< The square of the cells that a wave crosses in a step.
    double halfLoss_;        ///< Half the share of its speed that a node loses in a step.
    std::size_t before_ = 0; ///< Where each of the two grids begins.
    std::size_t after_;
    std::vector<double, boost::alignment::aligned_allocator<double, 8 * Grid::alignment>> heights_;
    std::vector<double> rimHeights_; ///< Room for advance().
};

} // namespace bouncelab::sheet
