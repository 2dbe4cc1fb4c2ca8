#pragma once

#include "core/run/frame.h"
#include "ui/views/side/viewport.h"

#include <optional>

class QPainter;

namespace bouncelab {

/// The ball that a click there means, of those that are drawn.
std::optional<std::size_t> ballNear(QPointF pixel, const Viewport& viewport, const Frame& frame);

/// Rings the followed ball and its partner, if there are several balls.
void paintChosenBalls(QPainter& painter, const Viewport& viewport, const Frame& frame);

} // namespace bouncelab
