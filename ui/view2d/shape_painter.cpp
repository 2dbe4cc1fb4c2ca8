#include "ui/view2d/shape_painter.h"

#include "ui/graphics/clipping.h"
#include "ui/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

struct Look {
    QColor colour;
    double lineWidth = 0; ///< 0 for a filled shape.
    Qt::PenStyle dashes = Qt::SolidLine;
};

Look darkLookOf(Ink ink) {
    switch (ink) {
    case Ink::Room:
        return {theme::sceneRoom};
    case Ink::Fixture:
        return {theme::sceneFixture};
    case Ink::Surface:
        return {theme::sceneLine, 2};
    case Ink::Body:
        return {theme::orange};
    case Ink::Marker:
        return {theme::paper};
    case Ink::Elastic:
        return {theme::sky, 2.2};
    case Ink::Slack:
        return {theme::sceneFaint, 1.6};
    case Ink::Guide:
        return {theme::sceneFaint, 1, Qt::DashLine};
    case Ink::Velocity:
        return {theme::yellow, 2.4};
    case Ink::Force:
        return {theme::green.lighter(130), 2.4};
    case Ink::Weight:
        return {theme::purple, 2.4};
    }
    return {};
}

Look lookOf(Ink ink, const Viewport& viewport) {
    Look look = darkLookOf(ink);
    look.colour = viewport.ink(look.colour);
    return look;
}

void use(QPainter& painter, const Look& look) {
    const bool filled = look.lineWidth == 0;
    painter.setPen(filled ? QPen(Qt::NoPen)
                          : QPen(look.colour, look.lineWidth, look.dashes, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(filled ? QBrush(look.colour) : QBrush());
}

void paintPath(QPainter& painter, const Viewport& viewport, const Path& path) {
    if (path.points.empty()) {
        return;
    }
    QPolygonF line;
    for (const Point point : path.points) {
        line << viewport.pixel(point);
    }
    const Look look = lookOf(path.ink, viewport);
    use(painter, look);
    if (look.lineWidth == 0) {
        line << QPointF(line.front());
        painter.drawPolygon(confined(line, viewport.surroundings()));
    } else {
        painter.drawPolyline(confined(line, viewport.surroundings()));
    }
}

void paintOval(QPainter& painter, const Viewport& viewport, const Oval& oval) {
    constexpr double largestEllipse = 20000; // pixels; beyond it, a polygon that can be cut to the picture
    const QPointF radii(std::max(oval.radii.x * viewport.scale, 1.5),
                        std::max(oval.radii.y * viewport.scale, 1.5));
    if (std::max(radii.x(), radii.y()) > largestEllipse) {
        Path outline{.ink = oval.ink};
        constexpr int corners = 2048;
        for (int i = 0; i <= corners; ++i) {
            const double angle = 2 * std::numbers::pi * i / corners;
            outline.points.push_back({oval.centre.x + oval.radii.x * std::cos(angle),
                                      oval.centre.y + oval.radii.y * std::sin(angle)});
        }
        paintPath(painter, viewport, outline);
        return;
    }
    const QPointF centre = viewport.pixel(oval.centre);
    if (!viewport.surroundings().intersects(QRectF(centre - radii, centre + radii))) {
        return;
    }
    const Look look = lookOf(oval.ink, viewport);
    use(painter, look);
    if (oval.ink == Ink::Body) {
        QRadialGradient shading(centre - radii * 0.35, 1.4 * std::max(radii.x(), radii.y()));
        shading.setStops(
            {{0, viewport.style == theme::Style::Print ? QColor(0xE0, 0xE0, 0xE0) : QColor(0xFF, 0xDE, 0x96)},
             {0.45, look.colour},
             {1, look.colour.darker(175)}});
        painter.setBrush(shading);
    }
    painter.drawEllipse(centre, radii.x(), radii.y());
}

/// Beside the tip, on the side that the arrow points to. Of upright arrows, the weight is the leftmost.
/// It moves on outwards until it is clear of the labels that have their places.
QRectF labelBox(const Arrow& arrow, QPointF tip, QSizeF size, const std::vector<QRectF>& taken) {
    constexpr double gap = 7;
    const bool leftwards = arrow.from.x - arrow.to.x > 0.1 * std::abs(arrow.to.y - arrow.from.y);
    const double side = leftwards || arrow.ink == Ink::Weight ? -1 : 1;
    QRectF box({}, size);
    box.moveCenter(tip + QPointF(side * (gap + size.width() / 2), 0));
    const auto touches = [&](const QRectF& other) { return box.intersects(other.adjusted(-4, 0, 4, 0)); };
    while (std::ranges::any_of(taken, touches)) {
        box.translate(side, 0);
    }
    return box;
}

void paintArrow(QPainter& painter, const Viewport& viewport, const Arrow& arrow,
                std::vector<QRectF>& labels) {
    const QLineF shaft(viewport.pixel(arrow.from), viewport.pixel(arrow.to));
    if (!(shaft.length() > 2)) {
        return;
    }
    const QPointF along = (shaft.p2() - shaft.p1()) / shaft.length();
    const QPointF across(-along.y(), along.x());
    const double head = std::min(11.0, shaft.length());
    const QPointF neck = shaft.p2() - along * head;
    const Look look = lookOf(arrow.ink, viewport);
    use(painter, look);
    painter.drawPolyline(confined(QPolygonF({shaft.p1(), neck}), viewport.surroundings()));
    if (viewport.surroundings().contains(neck)) {
        painter.setFont(theme::font(12));
        const QString label = QString::fromStdString(arrow.label);
        labels.push_back(labelBox(arrow, shaft.p2(), painter.fontMetrics().size(0, label), labels));
        painter.drawText(labels.back(), Qt::AlignCenter | Qt::TextDontClip, label);
        use(painter, {look.colour});
        painter.drawPolygon(
            QPolygonF({shaft.p2(), neck + across * head * 0.42, neck - across * head * 0.42}));
    }
}

} // namespace

void paintDrawing(QPainter& painter, const Viewport& viewport, const Drawing& drawing) {
    std::vector<QRectF> labels;
    for (const auto& shape : drawing) {
        if (const auto* path = std::get_if<Path>(&shape)) {
            paintPath(painter, viewport, *path);
        } else if (const auto* oval = std::get_if<Oval>(&shape)) {
            paintOval(painter, viewport, *oval);
        } else {
            paintArrow(painter, viewport, std::get<Arrow>(shape), labels);
        }
    }
}

} // namespace bouncelab
