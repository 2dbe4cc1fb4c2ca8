#include "ui/views/side/followed_trail.h"

#include "core/run/swings.h"
#include "ui/views/side/seams.h"
#include "ui/widgets/drawing/clipping.h"

#include <QPainter>

#include <utility>

namespace bouncelab {

void paintFollowedTrail(QPainter& painter, const Viewport& viewport, const Model& model, const Frame& frame,
                        const BodyRecord& record, double seconds) {
    constexpr std::size_t mostSegments = 600;
    // Among balls that collide, the steps are too short to see, and the line must stand out from the balls.
    const bool isCrowded = isGas(frame);
    const double leastStep = frame.totals ? 2.5 / viewport.scale : 0;
    std::vector<std::pair<QPolygonF, double>> segments; // with what is left of each, from 1 down to 0
    Point later = frame.followedPosition();
    for (auto sample = record.recent.rbegin();
         sample != record.recent.rend() && segments.size() < mostSegments; ++sample) {
        const double age = (frame.time() - sample->t) / seconds;
        if (age > 1 ||
            (age >= 0 && sample != record.recent.rbegin() && isThrown(model, *sample, sample[-1]))) {
            break;
        }
        const Point to = model.position(sample->state);
        if (age < 0 || norm(to - later) < leastStep) {
            continue;
        }
        if (const Point from = std::exchange(later, to); !crossesSeam(from, to, frame.stage->period())) {
            segments.emplace_back(
                confined(QPolygonF({viewport.pixel(from), viewport.pixel(to)}), viewport.surroundings()),
                1 - age);
        }
    }
    const auto stroke = [&](QColor colour, double alpha, double width) {
        for (const auto& [line, left] : segments) {
            colour.setAlpha(qRound(alpha * left));
            painter.setPen(QPen(viewport.ink(colour), width, Qt::SolidLine, Qt::FlatCap));
            painter.drawPolyline(line);
        }
    };
    if (isCrowded) {
        stroke(theme::sceneBackground, 255, 4.5);
    }
    stroke(Qt::white, isCrowded ? 255 : 150, isCrowded ? 1.8 : 1);
}

void paintImpactMarks(QPainter& painter, const Viewport& viewport, const Frame& frame,
                      const BodyRecord& record) {
    const QRectF near = viewport.surroundings();
    painter.setPen(Qt::NoPen);
    constexpr int mostMarks = 60;
    auto mark = std::ranges::upper_bound(record.marks, frame.time(), {}, &ImpactMark::t);
    for (int age = 0; age < mostMarks && mark != record.marks.begin(); ++age) {
        QColor colour = viewport.ink(theme::yellow);
        colour.setAlpha(230 - 200 * age / mostMarks);
        painter.setBrush(colour);
        if (const QPointF at = viewport.pixel((--mark)->place); near.contains(at)) {
            painter.drawEllipse(at, 2.5, 2.5);
        }
    }
}

} // namespace bouncelab
