#pragma once

#include "core/engine/solid_stage.h"
#include "core/systems/sheet/setup.h"

namespace bouncelab::sheet {

/// The parts that never move: the rail along the sheet's rim, and its legs.
struct Stand {
    Stand(const Setup& setup, double groundHeight);

    double ground;
    double railRadius;
    double reach = 0; ///< From the axis to its farthest point.
    std::vector<Solid> solids;
};

} // namespace bouncelab::sheet
