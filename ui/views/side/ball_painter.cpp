#include "ui/views/side/ball_painter.h"

#include "ui/views/side/ball_pixels.h"
#include "ui/views/side/shape_painter.h"
#include "ui/widgets/slow_work.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

constexpr std::size_t mostDiscs = 2000;
constexpr std::size_t mostTrailFrames = 14;
constexpr std::size_t mostTrailSegments = 4000;
constexpr std::size_t mostTrailPixels = 300000;
constexpr std::size_t trailShades = 32;

QColor colourOf(std::size_t ball, std::size_t balls, const Viewport& viewport) {
    return balls == 1 ? viewport.ink(theme::orange) : QColor(shadeOfBall(ball, balls, viewport.style));
}

/// In metres; 0 for a point.
double trueRadius(const Frame& frame, std::size_t ball) {
    const std::span<const double> radii = frame.stage->ballRadii();
    return radii.empty() ? 0 : radii[std::min(ball, radii.size() - 1)];
}

} // namespace

bool crossesSeam(Point from, Point to, Point period) {
    return (period.x > 0 && std::abs(to.x - from.x) > period.x / 2) ||
           (period.y > 0 && std::abs(to.y - from.y) > period.y / 2);
}

double BallPainter::radius(const Frame& frame, std::size_t ball, const Viewport& viewport) {
    const std::size_t balls = frame.positions.size();
    const double ofPoint = balls <= 16 ? 6 : balls <= 400 ? 4 : balls <= mostDiscs ? 2.5 : 1;
    const double metres = trueRadius(frame, ball);
    return metres > 0 ? std::max(metres * viewport.scale, ofPoint / 2) : ofPoint;
}

void BallPainter::show(const std::shared_ptr<const Frame>& frame, double timeScale) {
    timeScale_ = timeScale;
    const std::size_t balls = std::max<std::size_t>(frame->positions.size(), 1);
    if (std::exchange(leadsOn_, true) && frame->hasPointBalls() && frame_->hasPointBalls() &&
        frame_->positions.size() == balls &&
        (earlier_.empty() || frame_->time() - earlier_.back()->time() >= timeScale / 60)) {
        earlier_.push_back(frame_);
    }
    frame_ = frame;
    const std::size_t most =
        std::min(mostTrailFrames, (balls <= mostDiscs ? mostTrailSegments : mostTrailPixels) / balls);
    while (!earlier_.empty() && (earlier_.size() > most || earlier_.back()->time() > frame->time() ||
                                 earlier_.front()->time() < frame->time() - timeScale / 3)) {
        earlier_.pop_front();
    }
}

void BallPainter::forgetTrails() {
    earlier_.clear();
    leadsOn_ = false;
}

void BallPainter::paint(QPainter& painter, const Viewport& viewport, bool trails) {
    if (frame_->positions.size() > mostDiscs) {
        paintPixels(painter, viewport, trails);
        return;
    }
    if (trails) {
        paintTrails(painter, viewport);
    }
    paintDiscs(painter, viewport);
}

void BallPainter::paintTrails(QPainter& painter, const Viewport& viewport) const {
    const QRectF near = viewport.surroundings();
    // A hairline is ten times as fast as any other pen, but would vanish in a large export or on a projector.
    const double width = painter.deviceTransform().m11() > 2 || theme::magnification() > 1 ? 0.8 : 0;
    const Point period = frame_->stage->period();
    QList<QLineF> segments;
    for (std::size_t age = 0; age < earlier_.size(); ++age) {
        const Frame& from = *earlier_[age];
        const Frame& to = age + 1 < earlier_.size() ? *earlier_[age + 1] : *frame_;
        if (to.time() - from.time() > timeScale_ / 10) {
            continue; // at high speed a straight line would be nothing like the path
        }
        const auto alpha = static_cast<int>(150 * (age + 1) / earlier_.size());
        // A new pen costs more than a short line, so neighbours in the row share one.
        const std::size_t balls = to.positions.size();
        const std::size_t sharing = 1 + (balls - 1) / trailShades;
        for (std::size_t first = 0; first < balls; first += sharing) {
            const std::size_t end = std::min(first + sharing, balls);
            segments.clear();
            for (std::size_t ball = first; ball < end; ++ball) {
                const QLineF segment(viewport.pixel(from.positions[ball]),
                                     viewport.pixel(to.positions[ball]));
                if (near.contains(segment.p1()) && near.contains(segment.p2()) &&
                    !crossesSeam(from.positions[ball], to.positions[ball], period)) {
                    segments << segment;
                }
            }
            QColor colour = colourOf((first + end) / 2, balls, viewport);
            colour.setAlpha(alpha);
            painter.setPen(QPen(colour, width));
            painter.drawLines(segments);
        }
    }
}

void BallPainter::paintDiscs(QPainter& painter, const Viewport& viewport) const {
    const std::vector<Point>& balls = frame_->positions;
    const QRectF near = viewport.surroundings();
    painter.setPen(Qt::NoPen);
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        const double size = radius(*frame_, ball, viewport);
        if (const QPointF at = viewport.pixel(balls[ball]);
            near.adjusted(-size, -size, size, size).contains(at)) {
            painter.setBrush(colourOf(ball, balls.size(), viewport));
            paintEllipse(painter, viewport, at, {size, size});
        }
    }
}

void BallPainter::paintPixels(QPainter& painter, const Viewport& viewport, bool trails) {
    const double density = painter.deviceTransform().m11();
    const Viewport pixels{viewport.size * density, viewport.centre, viewport.scale * density, viewport.style};
    const int side = std::max(1, qRound(density * (frame_->positions.size() <= 30000 ? 2 : 1)));
    // With its own layer and frames, since the window may paint itself meanwhile.
    QImage layer = std::exchange(layer_, {});
    paintHeavily(painter, [&, frame = frame_, earlier = earlier_] {
        if (layer.size() != pixels.size.toSize()) {
            layer = QImage(pixels.size.toSize(), QImage::Format_ARGB32_Premultiplied);
        }
        layer.fill(Qt::transparent);
        for (std::size_t age = 0; trails && age < earlier.size(); ++age) {
            plotDots(layer, pixels, earlier[age]->positions, side,
                     static_cast<int>(70 * (age + 1) / earlier.size()));
        }
        const std::span<const double> radii = frame->stage->ballRadii();
        if (radii.empty() || 2 * std::ranges::min(radii) * pixels.scale < side + 1) {
            plotDots(layer, pixels, frame->positions, side, 255);
        }
        if (!radii.empty() && 2 * std::ranges::max(radii) * pixels.scale > side) {
            plotDiscs(layer, pixels, frame->positions, radii);
        }
        painter.drawImage(QRectF({}, viewport.size), layer);
    });
    layer_ = std::move(layer);
}

} // namespace bouncelab
