#pragma once

#include "ui/views/scene3d/shot.h"

class QPainter;

namespace bouncelab {

/// Says what the fabric's colours mean, in the upper right corner. Paints nothing if the fabric is plain.
void paintColourKey(QPainter& painter, const Shot& shot);

} // namespace bouncelab
