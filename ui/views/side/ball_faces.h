#pragma once

#include "ui/views/side/viewport.h"

#include <optional>

class QPainter;

namespace bouncelab {

/// How one of a few balls looks.
struct BallFace {
    double radius = 0; ///< In pixels.
    QColor colour;
    bool isOutlined = false;     ///< For a colour that the user chose, which may be that of the background.
    std::optional<double> angle; ///< Of the spoke that shows its spin, anticlockwise from the right.
    double inertia = 0;          ///< With a spoke, this makes it a shaded sphere, a flat disc or a ring.
};

void paintBall(QPainter& painter, const Viewport& viewport, QPointF centre, const BallFace& face);

} // namespace bouncelab
