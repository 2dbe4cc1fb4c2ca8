#include "ui/views/side/ball_painter.h"

#include "ui/widgets/slow_work.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <array>
#include <utility>

namespace bouncelab {
namespace {

constexpr std::size_t mostDiscs = 2000;
constexpr std::size_t mostTrailFrames = 14;
constexpr std::size_t mostTrailSegments = 4000;
constexpr std::size_t mostTrailPixels = 300000;
constexpr std::size_t shadeCount = 256;
constexpr std::size_t trailShades = 32;

const std::array<QRgb, shadeCount>& ballShades(theme::Style style) {
    static const auto colours = [] {
        std::array<std::array<QRgb, shadeCount>, 3> tables{};
        for (std::size_t table = 0; table < tables.size(); ++table) {
            for (std::size_t i = 0; i < shadeCount; ++i) {
                tables[table][i] = theme::ballColour(static_cast<double>(i) / (shadeCount - 1),
                                                     static_cast<theme::Style>(table));
            }
        }
        return tables;
    }();
    return colours[static_cast<std::size_t>(style)];
}

QColor colourOf(std::size_t ball, std::size_t balls, const Viewport& viewport) {
    return balls == 1 ? viewport.ink(theme::orange)
                      : QColor(ballShades(viewport.style)[ball * (shadeCount - 1) / (balls - 1)]);
}

/// Writes each ball as a square of `side` pixels. The colours take turns in short runs: drawn in the
/// order of the row, the last colour would bury the others wherever the balls are dense.
void plotDots(QImage& layer, const Viewport& pixels, std::span<const Point> balls, int side, int alpha) {
    auto* const bits = reinterpret_cast<QRgb*>(layer.bits());
    const std::ptrdiff_t stride = layer.bytesPerLine() / static_cast<qsizetype>(sizeof(QRgb));
    const Point centre = pixels.centre;
    const double scale = pixels.scale;
    const QPointF origin = pixels.pixel(centre) - QPointF(side - 1, side - 1) / 2;
    const double right = layer.width() - side + 1;
    const double bottom = layer.height() - side + 1;
    const std::size_t perShade = (balls.size() + shadeCount - 1) / shadeCount;
    const std::size_t run = std::max<std::size_t>(16, perShade / 16); // long enough to stream from memory
    for (std::size_t first = 0; first < perShade; first += run) {
        for (std::size_t turn = 0; turn < shadeCount; ++turn) {
            const std::size_t shade = (turn * 97 + first) % shadeCount;
            const QRgb opaque = ballShades(pixels.style)[shade];
            const QRgb colour = qPremultiply(qRgba(qRed(opaque), qGreen(opaque), qBlue(opaque), alpha));
            const std::size_t end =
                std::min(shade * perShade + std::min(first + run, perShade), balls.size());
            for (std::size_t ball = shade * perShade + first; ball < end; ++ball) {
                const double x = origin.x() + (balls[ball].x - centre.x) * scale;
                const double y = origin.y() - (balls[ball].y - centre.y) * scale;
                if (!(x >= 0 && x < right && y >= 0 && y < bottom)) {
                    continue;
                }
                QRgb* row = bits + static_cast<std::ptrdiff_t>(y) * stride + static_cast<std::ptrdiff_t>(x);
                if (side == 1) {
                    *row =
                        colour; // the usual case for very many, where the loops below would be half the time
                    continue;
                }
                for (int line = 0; line < side; ++line, row += stride) {
                    std::fill_n(row, side, colour);
                }
            }
        }
    }
}

} // namespace

double BallPainter::radius(std::size_t balls) {
    return balls <= 16 ? 6 : balls <= 400 ? 4 : balls <= mostDiscs ? 2.5 : 1;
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
                if (near.contains(segment.p1()) && near.contains(segment.p2())) {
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
    const double size = radius(balls.size());
    const QRectF near = viewport.surroundings();
    painter.setPen(Qt::NoPen);
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        if (const QPointF at = viewport.pixel(balls[ball]); near.contains(at)) {
            painter.setBrush(colourOf(ball, balls.size(), viewport));
            painter.drawEllipse(at, size, size);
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
        plotDots(layer, pixels, frame->positions, side, 255);
        painter.drawImage(QRectF({}, viewport.size), layer);
    });
    layer_ = std::move(layer);
}

} // namespace bouncelab
