#pragma once

// Balls that are too many for a painter are written straight into the pixels of a premultiplied image.

#include "ui/views/side/viewport.h"

#include <span>

class QImage;

namespace bouncelab {

/// The colour of one in a row of several balls.
QRgb shadeOfBall(std::size_t ball, std::size_t balls, theme::Style style);

/// Each as a square of `side` pixels.
void plotDots(QImage& layer, const Viewport& pixels, std::span<const Point> balls, int side, int alpha);

/// Each at its true size, and at least one pixel. `radii` holds one for all, or one for each.
void plotDiscs(QImage& layer, const Viewport& pixels, std::span<const Point> balls,
               std::span<const double> radii);

} // namespace bouncelab
