#include "core/systems/sheet/cloth.h"

#include "core/base/parallel.h"
#include "core/systems/sheet/kernel.h"

#include <array>
#include <utility>

namespace bouncelab::sheet {
namespace {

/// On a smaller grid a step is over before another thread has woken.
constexpr std::size_t leastSharedCells = 512;

/// A load waits for a store whose address ends in the same 12 bits, so the two grids lie out of step.
std::size_t halfAPageBeyond(std::size_t count) {
    constexpr std::size_t page = 4096 / sizeof(double);
    return (count / page + 1) * page + page / 2;
}

} // namespace

Cloth::Cloth(const Setup& setup, std::size_t cells, double step)
    : grid_(std::make_shared<Grid>(setup, cells)), tension_(setup.tension),
      nodeMass_(setup.density * grid_->spacing * grid_->spacing),
      coupling_(tension_ * step * step / nodeMass_), halfLoss_(setup.damping * step / 2),
      after_(halfAPageBeyond(grid_->nodeCount())), heights_(after_ + grid_->nodeCount()),
      rimHeights_(grid_->rim.size()) {}

void Cloth::advance() {
    const Grid& grid = *grid_;
    const double share = 1 / (1 + halfLoss_);
    const Stencil stencil{coupling_ * share, (2 - 4 * coupling_) * share, (1 - halfLoss_) * share};
    const double* const now = &heights_[after_];
    double* const other = &heights_[before_];
    for (std::size_t i = 0; i < grid.rim.size(); ++i) {
        const auto [index, arms, mass] = grid.rim[i];
        const double around =
            (now[index - 1] + now[index + 1]) + (now[index - grid.stride] + now[index + grid.stride]);
        rimHeights_[i] = stencil.neighbours / mass * (around - arms * now[index]) +
                         (2 * share * now[index] - stencil.earlier * other[index]);
    }
    if (grid.cells < leastSharedCells) {
        stepRows(grid, {0, grid.cells}, stencil, now, other);
    } else {
        const std::size_t bands = grid.cells / 64;
        inParallel(bands, [&](std::size_t band) {
            stepRows(grid, {band * grid.cells / bands, (band + 1) * grid.cells / bands}, stencil, now, other);
        });
    }
    for (std::size_t i = 0; i < grid.rim.size(); ++i) {
        other[grid.rim[i].index] = rimHeights_[i];
    }
    std::swap(before_, after_);
}

Cloth::Energies Cloth::energies() const {
    // With a and b the heights at the step's ends and K the arms' stiffness, leapfrog conserves
    // m·|b − a|²/2dt² + aKb/2, and 4·aKb = (a + b)K(a + b) − (b − a)K(b − a).
    const Grid& grid = *grid_;
    const auto square = [](double value) { return value * value; };
    double stretched = 0;
    double moved = 0;
    double sheared = 0;
    for (std::size_t row = 0; row < grid.cells; ++row) {
        const double* const a = before() + row * grid.stride;
        const double* const b = after() + row * grid.stride;
        std::array<double, 3> sums{};
        for (std::size_t column = 0; column < grid.cells; ++column) {
            const double alongA = a[column + 1] - a[column];
            const double alongB = b[column + 1] - b[column];
            const double acrossA = a[column + grid.stride] - a[column];
            const double acrossB = b[column + grid.stride] - b[column];
            sums[0] += square(alongA + alongB) + square(acrossA + acrossB);
            sums[1] += square(b[column] - a[column]);
            sums[2] += square(alongB - alongA) + square(acrossB - acrossA);
        }
        stretched += sums[0];
        moved += sums[1];
        sheared += sums[2];
    }
    for (const auto [index, arms, mass] : grid.rim) {
        stretched += (arms - 4) * square(before()[index] + after()[index]);
        moved += (mass - 1) * square(after()[index] - before()[index]);
        sheared += (arms - 4) * square(after()[index] - before()[index]);
    }
    return {tension_ / 8 * stretched, tension_ / 2 * (moved / coupling_ - sheared / 4)};
}

} // namespace bouncelab::sheet
