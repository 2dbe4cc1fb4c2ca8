#pragma once

#include "core/engine/stage.h"
#include "ui/views/side/viewport.h"

class QPainter;

namespace bouncelab {

/// Paints a stage's neutral shapes in the colours of their inks. The labels of arrows keep clear of the
/// arrows and of each other.
void paintDrawing(QPainter& painter, const Viewport& viewport, const Drawing& drawing);

QColor colourOf(Ink ink, const Viewport& viewport);

/// With the painter's pen and brush, in pixels, at any size.
void paintEllipse(QPainter& painter, const Viewport& viewport, QPointF centre, QPointF radii);

} // namespace bouncelab
