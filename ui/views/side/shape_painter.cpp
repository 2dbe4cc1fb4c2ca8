#include "ui/views/side/shape_painter.h"

#include "ui/widgets/drawing/clipping.h"
#include "ui/widgets/style/theme.h"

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
    case Ink::Interior:
        return {theme::sceneRoom};
    case Ink::Fixture:
        return {theme::sceneFixture};
    case Ink::Surface:
        return {theme::sceneLine, 2};
    case Ink::Exit:
        return {theme::green.lighter(130), 2, Qt::DashLine};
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

struct PlacedArrow {
    QLineF line; ///< In pixels, from the tail to the tip.
    Look look;
    QString label;

    [[nodiscard]] QPointF along() const { return (line.p2() - line.p1()) / line.length(); }
};

void paintArrow(QPainter& painter, const Viewport& viewport, const PlacedArrow& arrow) {
    const QPointF along = arrow.along();
    const QPointF across(-along.y(), along.x());
    const double head = std::min(11.0, 0.4 * arrow.line.length()); // a short arrow keeps a shaft
    const QPointF neck = arrow.line.p2() - along * head;
    use(painter, {arrow.look.colour, std::min(arrow.look.lineWidth, head / 2)});
    painter.drawPolyline(confined(QPolygonF({arrow.line.p1(), neck}), viewport.surroundings()));
    if (viewport.surroundings().contains(neck)) {
        use(painter, {arrow.look.colour});
        const QPointF barb = across * std::min(4.8, 0.7 * head);
        painter.drawPolygon(QPolygonF({arrow.line.p2(), neck + barb, neck - barb}));
    }
}

bool crosses(const QLineF& line, const QRectF& box) {
    const auto meets = [&](QPointF from, QPointF to) {
        return line.intersects({from, to}) == QLineF::BoundedIntersection;
    };
    return box.contains(line.p1()) || box.contains(line.p2()) || meets(box.topLeft(), box.bottomRight()) ||
           meets(box.bottomLeft(), box.topRight());
}

/// The place nearest to the tip, ahead of it or beside it, that lies in the picture and is clear of every
/// arrow and of the labels that have their places.
QRectF labelBox(const PlacedArrow& arrow, QSizeF size, const QRectF& picture,
                const std::vector<PlacedArrow>& arrows, const std::vector<QRectF>& taken) {
    const auto at = [&](QPointF direction, int gap) {
        const double toEdge = 1 / std::max(2 * std::abs(direction.x()) / size.width(),
                                           2 * std::abs(direction.y()) / size.height());
        QRectF box({}, size);
        box.moveCenter(arrow.line.p2() + direction * (toEdge + gap));
        return box;
    };
    constexpr int clearance = 3;
    constexpr int furthest = 60;
    for (int gap = clearance + 1; gap <= furthest; gap += 2) {
        for (const QPointF direction : {arrow.along(), QPointF(-1, 0), QPointF(1, 0)}) {
            const QRectF box = at(direction, direction == arrow.along() ? gap : gap + clearance);
            const QRectF room = box.adjusted(-clearance, -clearance, clearance, clearance);
            if (picture.contains(box) &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return room.intersects(other); }) &&
                std::ranges::none_of(arrows, [&](auto& other) { return crosses(other.line, room); })) {
                return box;
            }
        }
    }
    return at(arrow.along(), clearance);
}

/// Each stands on a plate of the background's colour, so that it reads the same over anything.
void paintLabels(QPainter& painter, const Viewport& viewport, const std::vector<PlacedArrow>& arrows) {
    std::vector<QRectF> taken;
    for (const PlacedArrow& arrow : arrows) {
        if (arrow.label.isEmpty() || !viewport.surroundings().contains(arrow.line.p2())) {
            continue;
        }
        painter.setFont(theme::font(12, true));
        const QSizeF size = painter.fontMetrics().size(0, arrow.label) + QSize(8, 2);
        taken.push_back(labelBox(arrow, size, {{}, viewport.size}, arrows, taken));
        use(painter, {viewport.ink(theme::sceneBackground)});
        painter.drawRoundedRect(taken.back(), 4, 4);
        painter.setPen(arrow.look.colour);
        painter.drawText(taken.back(), Qt::AlignCenter | Qt::TextDontClip, arrow.label);
    }
}

} // namespace

void paintDrawing(QPainter& painter, const Viewport& viewport, const Drawing& drawing) {
    std::vector<PlacedArrow> arrows;
    for (const auto& shape : drawing) {
        if (const auto* path = std::get_if<Path>(&shape)) {
            paintPath(painter, viewport, *path);
        } else if (const auto* oval = std::get_if<Oval>(&shape)) {
            paintOval(painter, viewport, *oval);
        } else {
            const auto& arrow = std::get<Arrow>(shape);
            if (const QLineF line(viewport.pixel(arrow.from), viewport.pixel(arrow.to)); line.length() > 2) {
                arrows.push_back({line, lookOf(arrow.ink, viewport), QString::fromStdString(arrow.label)});
                paintArrow(painter, viewport, arrows.back());
            }
        }
    }
    paintLabels(painter, viewport, arrows);
}

} // namespace bouncelab
