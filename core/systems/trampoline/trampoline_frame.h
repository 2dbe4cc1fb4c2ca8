#pragma once

#include "core/engine/solid_stage.h"

namespace bouncelab {

/// The parts of a trampoline that never move: the rail, the legs, and the lacing that holds the sheet's hem.
struct TrampolineFrame {
    std::vector<Solid> solids;
    double reach = 0; ///< From the axis to its farthest point.
};

/// For a sheet at height 0, on ground at the height `ground`.
TrampolineFrame trampolineFrame(double halfSide, double ground);

} // namespace bouncelab
