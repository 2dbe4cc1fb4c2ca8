#pragma once

#include "core/engine/orbit_finder.h"
#include "ui/views/side/viewport.h"

class QPainter;

namespace bouncelab {

/// Solid if stable, dashed if unstable, dash-dotted if marginal; with that word, and a thin neighbouring
/// path.
void paintOrbit(QPainter& painter, const Viewport& viewport, const PeriodicOrbit& orbit);

/// Marks the end point at which an orbit turns unstable.
void paintStabilityLimit(QPainter& painter, const Viewport& viewport, Point limit);

/// Where the handle is: beside the end point, so that it hides neither the balls nor their own handle.
QPointF orbitHandle(const Viewport& viewport, const PeriodicOrbit& orbit);
void paintOrbitHandle(QPainter& painter, const Viewport& viewport, const PeriodicOrbit& orbit);

} // namespace bouncelab
