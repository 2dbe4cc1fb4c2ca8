#include "ui/views/side/chosen_balls.h"

#include "ui/views/side/ball_colours.h"
#include "ui/views/side/ball_painter.h"
#include "ui/views/side/seams.h"
#include "ui/views/side/shape_painter.h"

#include <QPainter>

namespace bouncelab {

std::optional<std::size_t> ballNear(QPointF pixel, const Viewport& viewport, const Frame& frame) {
    const std::span<const double> radii = frame.stage->ballRadii();
    const Point period = frame.stage->period();
    const Point aim = viewport.metres(pixel);
    double nearest = 24 / viewport.scale; // balls move, so the aim need not be exact
    std::optional<std::size_t> chosen;
    const std::vector<QRgb> colours = coloursOf(frame, BallColouring::Plain, viewport.style);
    for (std::size_t ball = 0; ball < frame.positions.size(); ++ball) {
        if (ball < colours.size() && colours[ball] == unseen) {
            continue;
        }
        const double radius = radii.empty() ? 0 : radii[std::min(ball, radii.size() - 1)];
        forEachImage(frame.positions[ball], radius, period, [&](Point centre) {
            if (const double miss = norm(centre - aim) - radius; miss < nearest) {
                nearest = miss;
                chosen = ball;
            }
        });
    }
    return chosen;
}

void paintChosenBalls(QPainter& painter, const Viewport& viewport, const Frame& frame) {
    if (frame.positions.size() < 2) {
        return;
    }
    painter.setBrush(Qt::NoBrush);
    const auto ring = [&](std::size_t ball, const QPen& pen) {
        if (const QPointF at = viewport.pixel(frame.positions[ball]); viewport.surroundings().contains(at)) {
            painter.setPen(pen);
            const double radius = std::max(BallPainter::radius(frame, ball, viewport), 2.5) + 4;
            paintEllipse(painter, viewport, at, {radius, radius});
        }
    };
    if (!frame.totals) { // a world of balls that collide is compared with a twin as a whole
        ring(frame.partnerBody, QPen(viewport.ink(theme::sceneLine), 1.2, Qt::DotLine));
    }
    ring(frame.followedBody, QPen(viewport.ink(Qt::white), 1.8));
}

} // namespace bouncelab
