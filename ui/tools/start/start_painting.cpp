// The part of start_editor.h that paints the handles.

#include "ui/tools/start/start_editor.h"

#include "ui/document/document.h"
#include "ui/views/side/annotations.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

QColor inkOf(QColor colour, int alpha = 255) {
    colour.setAlpha(alpha);
    return theme::inScene(colour, theme::windowStyle());
}

} // namespace

void StartEditor::paint(QPainter& painter, const Projection& projection) {
    const auto at = places(projection);
    if (!at || (!maySet(false) && !at->arrowTip)) {
        return;
    }
    const double scale = at->scale;
    const double ring = std::clamp(preview_->radius * scale + 3, reach, farOff);
    const QColor faint = inkOf(theme::sceneLine, atStart() ? 220 : 70);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(faint, 1.2, Qt::DashLine));
    painter.drawEllipse(at->ball, ring, ring);
    if (!atStart()) {
        return;
    }

    painter.setPen(Qt::NoPen);
    painter.setBrush(faint);
    // The editor of a drawing shows a longer path.
    for (const Vector3& point :
         std::span(preview_->flight).first(document_.isDrawing() ? 0 : preview_->flight.size())) {
        if (const QPointF dot = projection.pixel(point);
            lengthOf(dot - at->ball) > ring && lengthOf(dot) < farOff) {
            painter.drawEllipse(dot, 1.6, 1.6);
        }
    }
    if (at->foot) {
        paintFoot(painter, projection, *at);
    }
    if (at->arrowTip) {
        paintArrow(painter, *at, ring, projection.showsDepth && preview_->start.movesInDepth());
    }
}

void StartEditor::paintFoot(QPainter& painter, const Projection& projection, const Places& at) const {
    constexpr int corners = 40;
    const double radius = std::max(preview_->radius, reach / at.scale);
    QPolygonF ring;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        ring << projection.pixel(*preview_->foot + radius * Vector3(std::cos(angle), 0, std::sin(angle)));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(inkOf(theme::sceneLine, 220), 1.2, Qt::DashLine));
    painter.drawPolygon(ring);
}

void StartEditor::paintArrow(QPainter& painter, const Places& at, double ring, bool inDepth) const {
    const QPointF tip = *at.arrowTip;
    const QPointF along = (tip - at.ball) / lengthOf(tip - at.ball);
    const QPointF across(-along.y(), along.x());
    const double speed = preview_->start.velocity().norm();
    const QColor colour = inkOf(theme::yellow);
    const QString words = speed > 0 ? tr("%1 m/s").arg(displayNumber(speed, 3))
                          : inDepth ? tr("drag to throw (with Shift: horizontally)")
                                    : tr("drag to throw");
    painter.setFont(theme::font(12));
    // Beside the tip, on the side away from the ball, if the view has room there.
    QRectF label = QFontMetricsF(painter.font()).boundingRect(words);
    const QRectF room = painter.transform().inverted().mapRect(QRectF(painter.window()));
    const double toRight = tip.x() + 16;
    const double toLeft = tip.x() - 16 - label.width();
    const bool left = toRight + label.width() > room.right() || (along.x() < -0.5 && toLeft > room.left());
    constexpr double scaleBarEnd = 40;
    const double clearOfScaleBar = std::min(room.top() + scaleBarEnd, tip.y() + scaleBarEnd);
    label.moveTo(left ? toLeft : toRight, std::max(tip.y() - label.height() / 2, clearOfScaleBar));
    paintBacking(painter, label.adjusted(3, 3, -3, -3), theme::windowStyle());
    painter.setPen(QPen(colour, 2, speed == 0 ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    painter.drawLine(at.ball + along * ring, tip - along * 6);
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(speed == 0 ? inkOf(theme::sceneBackground) : colour);
    painter.drawPolygon(
        QPolygonF({tip + along * 5, tip - along * 6 + across * 5, tip - along * 6 - across * 5}));
    painter.drawText(label, Qt::AlignCenter | Qt::TextDontClip, words);
}

} // namespace bouncelab
