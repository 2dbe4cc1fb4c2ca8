#pragma once

// Shapes that the side views of the vertical systems share.

#include "core/engine/stage.h"

namespace bouncelab {

Path rectangle(const Box& box, Ink ink);
Path level(Interval x, double y, Ink ink);
/// Solid matter with a strong line around it.
void drawOutlined(Drawing& drawing, std::vector<Point> corners);
/// Across both `bounds` and what is visible.
Interval fullWidth(const Box& bounds, const StageOptions& options);
/// Solid ground below `y`, over the full width.
void drawGround(Drawing& drawing, double y, const Box& bounds, const StageOptions& options);

/// Signed lengths of the arrows on a ball, in metres of the picture; up is positive.
struct ArrowLengths {
    double velocity = 0;
    double force = 0;
    double weight = 0;
    std::string forceLabel = "F";
};

/// The velocity stands to the right of the ball and the forces to its left, `spacing` from its centre.
void drawArrows(Drawing& drawing, Point centre, double spacing, const ArrowLengths& lengths);

} // namespace bouncelab
