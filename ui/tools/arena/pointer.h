#pragma once

#include "ui/tools/arena/geometry/snapper.h"

namespace bouncelab {

/// The mouse, or the cursor that the arrow keys move.
struct Pointer {
    Point place;
    double pixel = 0; ///< In metres.
    sketch::SnapRules rules;
    bool shift = false;

    /// How near a handle or a piece it must be to take it.
    [[nodiscard]] double reach() const { return 7 * pixel; }
};

} // namespace bouncelab
