#pragma once

#include "core/engine/stage.h"
#include "ui/view2d/viewport.h"

class QPainter;

namespace bouncelab {

/// Paints one of a stage's neutral shapes in the colours of its ink.
void paintShape(QPainter& painter, const Viewport& viewport, const Path& path);
void paintShape(QPainter& painter, const Viewport& viewport, const Oval& oval);
void paintShape(QPainter& painter, const Viewport& viewport, const Arrow& arrow);

} // namespace bouncelab
