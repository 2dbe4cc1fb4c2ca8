#pragma once

// Balls that are too many for a painter are written straight into the pixels of a premultiplied image.
// `colours` are those of the first few balls, as coloursOf() gives them.

#include "core/run/frame.h"
#include "ui/views/side/viewport.h"

#include <span>

class QImage;

namespace bouncelab {

/// Each as a square of `side` pixels.
void plotDots(QImage& layer, const Viewport& pixels, std::span<const Point> balls,
              std::span<const QRgb> colours, int side, int alpha);

/// Each at its true size, and at least one pixel. Those with a radius of `leastMarked` pixels or more get a
/// spot that turns with them.
void plotDiscs(QImage& layer, const Viewport& pixels, const Frame& frame, std::span<const QRgb> colours,
               double leastMarked);

} // namespace bouncelab
