#include "ui/views/side/magnifier.h"

#include "ui/widgets/drawing/ticks.h"

#include <QCoreApplication>
#include <QPainter>

#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t mostShown = 256; // evenly chosen from a longer row
// In pixels.
constexpr double resolvedSpread = 24;
constexpr double insetSide = 132;
constexpr double caption = 20;
constexpr double border = 10;

} // namespace

void paintMagnifier(QPainter& painter, const Viewport& scene, const Frame& frame) {
    const std::size_t count = std::min(frame.positions.size(), mostShown);
    if (count < 2 || scene.size.width() < 3 * insetSide || scene.size.height() < 3 * insetSide) {
        return;
    }
    // Balls that wait at a source or lie in an exit are close, but are no bundle.
    if (frame.census && frame.census->inside < frame.positions.size()) {
        return;
    }
    const auto ballAt = [&](std::size_t place) {
        return frame.positions[place * (frame.positions.size() - 1) / (count - 1)];
    };
    Box spread{{ballAt(0).x, ballAt(0).x}, {ballAt(0).y, ballAt(0).y}};
    for (std::size_t place = 1; place < count; ++place) {
        const Point ball = ballAt(place);
        spread = {{std::min(spread.x.low, ball.x), std::max(spread.x.high, ball.x)},
                  {std::min(spread.y.low, ball.y), std::max(spread.y.high, ball.y)}};
    }
    const double extent = std::max(spread.x.length(), spread.y.length());
    // Frames hold doubles, so a spread near their rounding error would show as noise.
    if (extent * scene.scale > resolvedSpread || extent < 1e-14 * frame.stage->bounds().x.length()) {
        return;
    }

    // Whole powers of ten would leave the row a speck for much of the time.
    const double width = roundStep(extent);
    const Viewport inset{
        {insetSide, insetSide}, {spread.x.middle(), spread.y.middle()}, (insetSide - 2 * border) / width};
    const QRectF box(scene.size.width() - insetSide - 7, 42, insetSide, insetSide + caption);
    painter.setPen(QPen(scene.ink(theme::sceneFixture), 1));
    painter.setBrush(scene.ink(theme::sceneBackground));
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(Qt::NoPen);
    for (std::size_t place = 0; place < count; ++place) {
        painter.setBrush(QColor(
            theme::ballColour(static_cast<double>(place) / static_cast<double>(count - 1), scene.style)));
        painter.drawEllipse(box.topLeft() + inset.pixel(ballAt(place)), 3, 3);
    }
    painter.setPen(scene.ink(theme::sceneLine));
    painter.setFont(theme::font(11));
    painter.drawText(QRectF(box.left(), box.top() + insetSide - 2, insetSide, caption), Qt::AlignCenter,
                     QCoreApplication::translate("Magnifier", "Close-up, %1 wide").arg(displayLength(width)));
}

} // namespace bouncelab
