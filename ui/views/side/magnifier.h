#pragma once

#include "core/run/frame.h"
#include "ui/views/side/viewport.h"

class QPainter;

namespace bouncelab {

/// While an ensemble's balls are too close to tell apart in the scene, shows them magnified in an inset.
void paintMagnifier(QPainter& painter, const Viewport& scene, const Frame& frame);

} // namespace bouncelab
