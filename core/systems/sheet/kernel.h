#pragma once

// The vector kernel. Each call runs on the widest instruction set that the machine has.

#include "core/systems/sheet/grid.h"

namespace bouncelab::sheet {

/// A node's next height is neighbours·(the sum of its four neighbours) + (own·height − earlier·last height).
struct Stencil {
    double neighbours = 0;
    double own = 0;
    double earlier = 0;
};

/// In these rows, replaces the last heights of the plain nodes with the next ones, and may set the other
/// nodes to 0. Both arrays are aligned as the grid's rows are.
void stepRows(const Grid& grid, Grid::Span rows, const Stencil& stencil, const double* now, double* other);

/// The greatest height in these rows and columns, or in a few columns beside them.
double highestNear(const Grid& grid, Grid::Span rows, Grid::Span columns, const double* heights);

} // namespace bouncelab::sheet
