#pragma once

// Shapes that the side views of the vertical systems share.

#include "core/engine/stage.h"
#include "core/systems/elastic/elastic_body.h"
#include "core/systems/elastic/motion.h"

namespace bouncelab {

Path rectangle(const Box& box, Ink ink);
Path level(Interval x, double y, Ink ink);
/// Solid ground below `y`, across both `bounds` and what is visible.
void drawGround(Drawing& drawing, double y, const Box& bounds, const StageOptions& options);

/// Signed lengths of the arrows on a ball, in metres of the picture; up is positive.
struct ArrowLengths {
    double velocity = 0;
    double force = 0;
    double weight = 0;
};

/// Scales the fastest speed and the strongest force of a motion to the length `longest`.
ArrowLengths arrowLengths(const ElasticBody& body, const Extent& extent, const Sample& sample,
                          double longest);
/// The velocity stands to the right of the ball and the forces to its left, `spacing` from its centre.
void drawArrows(Drawing& drawing, Point centre, double spacing, const ArrowLengths& lengths);

} // namespace bouncelab
