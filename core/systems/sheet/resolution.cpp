#include "core/systems/sheet/resolution.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::sheet {

double cellMass(const Setup& setup, std::size_t cells) {
    const double spacing = setup.size / static_cast<double>(cells);
    return setup.density * spacing * spacing;
}

GridErrors estimatedErrors(const Setup& setup, std::size_t cells) {
    const Dip dip = deepestDip(setup);
    const double coarseness = setup.size / static_cast<double>(cells) / dip.contactRadius;
    const double square = coarseness * coarseness;
    // Where the cloth leaves the ball near its equator, the last cell spans much more of the depth.
    return {0.035 * std::max(1.0, dip.slope) * dip.depth * square, 0.025 * setup.greatestFall() * square};
}

std::size_t standardCells(const Setup& setup) {
    constexpr double forRipples = 192;
    // A ball that only leans on the sheet feels each node as a bump, unless it covers many.
    const double forGliding = std::min(384.0, 6 * setup.size / deepestDip(setup).contactRadius);
    // A light ball is stopped by about its own mass of cloth.
    const double forLightness = std::sqrt(30 * cellMass(setup, 1) / setup.mass);
    const GridErrors ofOneCell = estimatedErrors(setup, 1);
    const double forDrops = std::sqrt(
        std::max(ofOneCell.lowest / promisedErrors.lowest, ofOneCell.top / promisedErrors.top) / 0.8);
    const double cells =
        std::min(std::max({forRipples, forGliding, forLightness, forDrops}), 0.5 * mostCells);
    return 16 * static_cast<std::size_t>(std::ceil(cells / 16));
}

double timeStep(const Setup& setup, std::size_t cells) {
    constexpr double courant = 0.6875; // cells that a wave crosses in a step; 1/√2 is the limit
    // A whole divisor, so that the last bit of a logarithm cannot reach the motion.
    const double parts = std::ceil(2 * setup.fastest() / setup.waveSpeed());
    return courant * setup.size / static_cast<double>(cells) / setup.waveSpeed() / parts;
}

} // namespace bouncelab::sheet
