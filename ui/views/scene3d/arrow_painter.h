#pragma once

#include "ui/views/scene3d/shot.h"

class QPainter;

namespace bouncelab {

/// Paints the scene's arrows over the camera's picture, so that none is hidden. The painter counts in the
/// camera's pixels, each of which is `density` pixels of its device.
void paintArrows(QPainter& painter, const Shot& shot, double density);

} // namespace bouncelab
