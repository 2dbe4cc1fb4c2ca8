#pragma once

// How fine the grid and the time step are. docs/models/sheet.md gives the measurements behind the figures.

#include "core/systems/sheet/setup.h"

namespace bouncelab::sheet {

inline constexpr std::size_t fewestCells = 16;
inline constexpr std::size_t mostCells = 2048;

/// Upper estimates for the first bounce, in metres.
struct GridErrors {
    double lowest = 0;
    double top = 0;
};

/// What the standard grid keeps to, unless that takes more than half of mostCells.
inline constexpr GridErrors promisedErrors{0.002, 0.01};

/// The mass of the cloth in one cell.
double cellMass(const Setup& setup, std::size_t cells);
GridErrors estimatedErrors(const Setup& setup, std::size_t cells);
/// Across the frame: a multiple of 16.
std::size_t standardCells(const Setup& setup);
double timeStep(const Setup& setup, std::size_t cells);

} // namespace bouncelab::sheet
