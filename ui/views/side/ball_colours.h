#pragma once

#include "core/run/frame.h"
#include "core/scenario/view_keys.h"
#include "ui/views/side/viewport.h"

class QPainter;

namespace bouncelab {

inline constexpr std::size_t shadeCount = 256;

/// In place of the colour of a ball that is not drawn.
inline constexpr QRgb unseen = 0;

/// From blue through white to orange.
const std::array<QRgb, shadeCount>& ballShades(theme::Style style);
/// The colour of one in a row of balls.
QRgb shadeOfBall(std::size_t ball, std::size_t balls, theme::Style style);

/// Whether the frame tells enough of its balls for any colouring but the plain one.
bool canColour(const Frame& frame);
/// Of the first few balls, or of all. Any others have their shadeOfBall(). In a gas, those that wait are
/// unseen.
std::vector<QRgb> coloursOf(const Frame& frame, BallColouring colouring, theme::Style style);
/// Black or white, whichever shows better on a ball of this colour.
QRgb markColourOn(QRgb ball);

/// Says what the colours mean, in the lower right corner. Paints nothing if they are plain.
void paintBallKey(QPainter& painter, const Viewport& viewport, const Frame& frame, BallColouring colouring);

} // namespace bouncelab
