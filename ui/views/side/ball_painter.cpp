#include "ui/views/side/ball_painter.h"

#include "ui/views/side/ball_colours.h"
#include "ui/views/side/ball_faces.h"
#include "ui/views/side/ball_pixels.h"
#include "ui/views/side/followed_trail.h"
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
constexpr std::size_t mostInFullDress = 300; // of balls that turn or collide, which fill the picture
constexpr double leastMarked = 3.5;          // a radius in pixels

QColor colourOf(std::size_t ball, const Frame& frame, std::span<const QRgb> colours,
                const Viewport& viewport) {
    return ball < colours.size() ? colours[ball] : shadeOfBall(ball, frame.positions.size(), viewport.style);
}

/// From a list whose last entry holds for all further balls; 0 if it is empty.
double entryOf(std::span<const double> list, std::size_t ball) {
    return list.empty() ? 0 : list[std::min(ball, list.size() - 1)];
}

bool showsSpin(const Frame& frame) {
    return !frame.details.empty() && !frame.stage->ballInertias().empty();
}

/// The part of a ball that is beyond a seam shows on the other side instead.
void clipToFirstCell(QPainter& painter, const Viewport& viewport, Point period) {
    const QRectF near = viewport.surroundings();
    const QPointF low = viewport.pixel({});
    const QPointF high = viewport.pixel(period);
    const auto across = [&](double x) { return std::clamp(x, near.left(), near.right()); };
    const auto down = [&](double y) { return std::clamp(y, near.top(), near.bottom()); };
    QRectF cell = near;
    if (period.x > 0) {
        cell.setLeft(across(low.x()));
        cell.setRight(across(high.x()));
    }
    if (period.y > 0) {
        cell.setTop(down(high.y()));
        cell.setBottom(down(low.y()));
    }
    painter.setClipRect(cell, Qt::IntersectClip);
}

} // namespace

double BallPainter::radius(const Frame& frame, std::size_t ball, const Viewport& viewport) {
    const std::size_t balls = frame.positions.size();
    const double ofPoint = balls <= 16 ? 6 : balls <= 400 ? 4 : balls <= mostDiscs ? 2.5 : 1;
    const double metres = entryOf(frame.stage->ballRadii(), ball);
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
        isGas(*frame)
            ? 0
            : std::min(mostTrailFrames, (balls <= mostDiscs ? mostTrailSegments : mostTrailPixels) / balls);
    while (!earlier_.empty() && (earlier_.size() > most || earlier_.back()->time() > frame->time() ||
                                 earlier_.front()->time() < frame->time() - timeScale / 3)) {
        earlier_.pop_front();
    }
}

void BallPainter::forgetTrails() {
    earlier_.clear();
    leadsOn_ = false;
}

void BallPainter::paint(QPainter& painter, const Viewport& viewport, bool trails, BallColouring colouring) {
    const std::vector<QRgb> colours = coloursOf(*frame_, colouring, viewport.style);
    const bool hasSize = !frame_->stage->ballRadii().empty();
    painter.save();
    if (const Point period = frame_->stage->period(); hasSize && period != Point()) {
        clipToFirstCell(painter, viewport, period);
    }
    if (frame_->positions.size() >
        (hasSize && (frame_->totals || showsSpin(*frame_)) ? mostInFullDress : mostDiscs)) {
        paintPixels(painter, viewport, colours, trails);
    } else {
        if (trails) {
            paintTrails(painter, viewport, colours);
        }
        paintDiscs(painter, viewport, colours);
    }
    painter.restore();
}

void BallPainter::paintTrails(QPainter& painter, const Viewport& viewport,
                              std::span<const QRgb> colours) const {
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
            // Neighbours in the row may differ in any other colouring.
            QColor colour = sharing > 1 && colours.size() == balls
                                ? viewport.ink(theme::sceneFaint)
                                : colourOf((first + end) / 2, to, colours, viewport);
            colour.setAlpha(alpha);
            painter.setPen(QPen(colour, width));
            painter.drawLines(segments);
        }
    }
}

void BallPainter::paintDiscs(QPainter& painter, const Viewport& viewport,
                             std::span<const QRgb> colours) const {
    const Frame& frame = *frame_;
    const Stage& stage = *frame.stage;
    const QRectF near = viewport.surroundings();
    const bool spins = showsSpin(frame);
    for (std::size_t ball = 0; ball < frame.positions.size(); ++ball) {
        if (ball < colours.size() && colours[ball] == unseen) {
            continue;
        }
        const double size = radius(frame, ball, viewport);
        const double metres = entryOf(stage.ballRadii(), ball);
        BallFace face{.radius = size,
                      .colour = colourOf(ball, frame, colours, viewport),
                      .isOutlined = ball < stage.ballColours().size() && !stage.ballColours()[ball].empty(),
                      .inertia = entryOf(stage.ballInertias(), ball)};
        if (spins && metres * viewport.scale >= leastMarked) {
            face.angle = frame.details[ball].angle;
        }
        // The others pass through a ball that waits or has left.
        const bool isOut = frame.totals && !frame.details.empty() && !frame.details[ball].isInside;
        painter.setOpacity(isOut ? 0.45 : 1);
        forEachImage(frame.positions[ball], metres, stage.period(), [&](Point centre) {
            if (const QPointF at = viewport.pixel(centre);
                near.adjusted(-size, -size, size, size).contains(at)) {
                paintBall(painter, viewport, at, face);
            }
        });
    }
}

void BallPainter::paintPixels(QPainter& painter, const Viewport& viewport, std::span<const QRgb> colours,
                              bool trails) {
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
            plotDots(layer, pixels, earlier[age]->positions, colours, side,
                     static_cast<int>(70 * (age + 1) / earlier.size()));
        }
        const std::span<const double> radii = frame->stage->ballRadii();
        if (radii.empty() || 2 * std::ranges::min(radii) * pixels.scale < side + 1) {
            plotDots(layer, pixels, frame->positions, colours, side, 255);
        }
        if (!radii.empty() && 2 * std::ranges::max(radii) * pixels.scale > side) {
            plotDiscs(layer, pixels, *frame, colours, showsSpin(*frame) ? leastMarked * density : HUGE_VAL);
        }
        painter.drawImage(QRectF({}, viewport.size), layer);
    });
    layer_ = std::move(layer);
}

} // namespace bouncelab
