#pragma once

#include "ui/tools/arena/geometry/piece_geometry.h"

namespace bouncelab::sketch {

struct Gap {
    Point end;
    double width = 0;
};

/// The ends that touch nothing, but come within a fiftieth of the drawing's size of another end or piece.
/// A gap beside a peg is meant. In a dense tangle the search gives up, and reports fewer.
std::vector<Gap> gapsIn(const Plan& plan);

} // namespace bouncelab::sketch
