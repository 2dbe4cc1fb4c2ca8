#include "ui/tools/orbits/orbit_painter.h"

#include "ui/tools/orbits/orbit_text.h"
#include "ui/widgets/drawing/clipping.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

namespace bouncelab {
namespace {

QPen penOf(const PeriodicOrbit& orbit, const Viewport& viewport) {
    switch (orbit.multipliers.stability()) {
    case Stability::Stable:
        return {viewport.ink(theme::green.lighter(130)), 2.2, Qt::SolidLine};
    case Stability::Marginal:
        return {viewport.ink(theme::yellow), 2.2, Qt::DashDotLine, Qt::FlatCap};
    case Stability::Unstable:
        break;
    }
    return {viewport.ink(theme::vermilion.lighter(125)), 2.2, Qt::DashLine, Qt::FlatCap};
}

void drawLine(QPainter& painter, const Viewport& viewport, const std::vector<Point>& points) {
    QPolygonF line;
    for (const Point point : points) {
        line << viewport.pixel(point);
    }
    for (const QPolygonF& piece : piecesInside(line, viewport.surroundings())) {
        painter.drawPolyline(piece);
    }
}

} // namespace

void paintOrbit(QPainter& painter, const Viewport& viewport, const PeriodicOrbit& orbit) {
    painter.save();
    painter.setPen(QPen(viewport.ink(theme::sceneFaint), 0.8));
    drawLine(painter, viewport, orbit.neighbour);
    const QPen pen = penOf(orbit, viewport);
    painter.setPen(pen);
    for (const std::vector<Point>& arc : orbit.arcs) {
        drawLine(painter, viewport, arc);
    }
    if (const QPointF at = orbitHandle(viewport, orbit); viewport.surroundings().contains(at)) {
        painter.setFont(theme::font(13, true));
        painter.drawText(at + QPointF(-8, -13), OrbitText::word(orbit.multipliers.stability()));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    for (const Point impact : orbit.impacts) {
        if (const QPointF at = viewport.pixel(impact); viewport.surroundings().contains(at)) {
            painter.drawEllipse(at, 3.5, 3.5);
        }
    }
    painter.restore();
}

void paintStabilityLimit(QPainter& painter, const Viewport& viewport, Point limit) {
    if (const QPointF at = viewport.pixel(limit); viewport.surroundings().contains(at)) {
        painter.setPen(QPen(viewport.ink(theme::sceneLine), 1));
        painter.drawLine(at - QPointF(22, 0), at + QPointF(8, 0));
        painter.setFont(theme::font(12));
        painter.drawText(QRectF(at - QPointF(326, 10), QSizeF(300, 20)), Qt::AlignRight | Qt::AlignVCenter,
                         limit.x == 0 ? OrbitText::tr("Limit of stability") : OrbitText::tr("Limit"));
    }
}

QPointF orbitHandle(const Viewport& viewport, const PeriodicOrbit& orbit) {
    const bool onSurface = orbit.choice.family == OrbitFamily::TwoBounce;
    return viewport.pixel(orbit.endPoint) + (onSurface ? QPointF(26, 22) : QPointF(34, 0));
}

void paintOrbitHandle(QPainter& painter, const Viewport& viewport, const PeriodicOrbit& orbit) {
    const QPointF at = orbitHandle(viewport, orbit);
    if (!viewport.surroundings().contains(at)) {
        return;
    }
    painter.save();
    const QColor colour = penOf(orbit, viewport).color();
    painter.setPen(QPen(colour, 1));
    painter.drawLine(viewport.pixel(orbit.endPoint), at);
    painter.setPen(QPen(viewport.ink(theme::sceneLine), 1.5));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({{-8, 0}, {0, -8}, {8, 0}, {0, 8}}).translated(at));
    painter.restore();
}

} // namespace bouncelab
