#include "ui/views/side/shape_painter.h"

#include "ui/widgets/drawing/clipping.h"
#include "ui/widgets/drawing/strokes.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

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
        return {theme::sky, 2.2, Qt::DotLine};
    case Ink::Guide:
        return {theme::sceneFaint, 1, Qt::DashLine};
    case Ink::Velocity:
        return {theme::yellow, 2.4};
    case Ink::Force:
        return {theme::green.lighter(130), 2.4};
    case Ink::Weight:
        return {theme::purple, 2.4};
    case Ink::Twin:
        return {theme::vermilion, 2};
    case Ink::Lever:
        return {theme::purple, 3.5};
    case Ink::Impact:
        return {theme::yellow};
    case Ink::Trail:
        return {QColor(255, 255, 255, 150), 1};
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

bool withinPixels(Point a, Point b, double pixels, const Viewport& viewport) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) * viewport.scale < pixels;
}

bool isSplinter(const Path& path, const Viewport& viewport) {
    return path.ink == Ink::Surface && path.points.size() == 2 &&
           withinPixels(path.points[0], path.points[1], 4, viewport);
}

/// A wall of thousands of tiny lines is far cheaper as a few long ones. Moves `next` past those that go on
/// from `chain`, and keeps about one of their points for each pixel.
Path splintersFrom(Path chain, Drawing::const_iterator& next, Drawing::const_iterator end,
                   const Viewport& viewport) {
    constexpr std::size_t mostPoints = 100;
    for (; next != end && chain.points.size() < mostPoints; ++next) {
        const auto* path = std::get_if<Path>(&*next);
        if (path == nullptr || !isSplinter(*path, viewport) || path->points[0] != chain.points.back()) {
            break;
        }
        if (withinPixels(chain.points.end()[-2], chain.points.back(), 1, viewport)) {
            chain.points.pop_back();
        }
        chain.points.push_back(path->points[1]);
    }
    return chain;
}

/// An outline would hide the size of a small peg, so such a one is filled.
void paintOvalAt(QPainter& painter, const Viewport& viewport, const Oval& oval, QPointF centre) {
    constexpr double leastOutlined = 5; // pixels
    const double least = oval.ink == Ink::Surface ? 0.6 : 1.5;
    const QPointF radii(std::max(oval.radii.x * viewport.scale, least),
                        std::max(oval.radii.y * viewport.scale, least));
    Look look = lookOf(oval.ink, viewport);
    if (oval.ink == Ink::Surface && std::max(radii.x(), radii.y()) < leastOutlined) {
        look.lineWidth = 0;
    }
    use(painter, look);
    if (oval.ink == Ink::Body) {
        QRadialGradient shading(centre - radii * 0.35, 1.4 * std::max(radii.x(), radii.y()));
        shading.setStops(
            {{0, viewport.style == theme::Style::Print ? QColor(0xE0, 0xE0, 0xE0) : QColor(0xFF, 0xDE, 0x96)},
             {0.45, look.colour},
             {1, look.colour.darker(175)}});
        painter.setBrush(shading);
    }
    paintEllipse(painter, viewport, centre, radii);
}

/// Paints ovals. In a long run of small ones that are alike, it copies pictures of them, which is many times
/// as fast as an antialiased ellipse.
class OvalPainter {
public:
    OvalPainter(QPainter& painter, const Viewport& viewport)
        : painter_(painter), viewport_(viewport), toDevice_(painter.deviceTransform()),
          fromDevice_(toDevice_.inverted()), hasPixels_(!paintsVectors(painter)) {}

    void paint(const Oval& oval) {
        constexpr int longRun = 48;
        constexpr double largestStamp = 40; // pixels
        const QPointF centre = viewport_.pixel(oval.centre);
        const double reach = std::max(oval.radii.x, oval.radii.y) * viewport_.scale + 2;
        if (!viewport_.surroundings().adjusted(-reach, -reach, reach, reach).contains(centre)) {
            return;
        }
        if (oval.radii != last_.radii || oval.ink != last_.ink) {
            if (std::exchange(alike_, 0) > longRun) {
                stamps_ = {};
            }
            last_ = oval;
        }
        if (++alike_ > longRun && hasPixels_ && reach < largestStamp) {
            stamp(centre, qCeil(reach * toDevice_.m11()));
        } else {
            paintOvalAt(painter_, viewport_, oval, centre);
        }
    }

private:
    static constexpr std::size_t shifts = 4; // within a pixel, each way, so that a field shows no bands

    void stamp(QPointF centre, int reach) {
        const double density = toDevice_.m11();
        const QPointF at = toDevice_.map(centre);
        const QPointF pixel(std::floor(at.x()), std::floor(at.y()));
        const auto column = std::min(static_cast<std::size_t>((at.x() - pixel.x()) * shifts), shifts - 1);
        const auto row = std::min(static_cast<std::size_t>((at.y() - pixel.y()) * shifts), shifts - 1);
        QImage& picture = stamps_[row * shifts + column];
        if (picture.isNull()) {
            picture = QImage(2 * reach + 1, 2 * reach + 1, QImage::Format_ARGB32_Premultiplied);
            picture.setDevicePixelRatio(density);
            picture.fill(Qt::transparent);
            QPainter own(&picture);
            own.setRenderHint(QPainter::Antialiasing);
            const QPointF shift =
                QPointF(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5) / shifts;
            paintOvalAt(own, viewport_, last_, (QPointF(reach, reach) + shift) / density);
        }
        painter_.drawImage(fromDevice_.map(pixel - QPointF(reach, reach)), picture);
    }

    QPainter& painter_;
    const Viewport& viewport_;
    QTransform toDevice_;
    QTransform fromDevice_;
    bool hasPixels_;
    Oval last_;
    int alike_ = 0;
    std::array<QImage, shifts * shifts> stamps_;
};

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

QColor colourOf(Ink ink, const Viewport& viewport) {
    return lookOf(ink, viewport).colour;
}

void paintEllipse(QPainter& painter, const Viewport& viewport, QPointF centre, QPointF radii) {
    constexpr double largestEllipse = 20000; // pixels; beyond it, a polygon that can be cut to the picture
    if (std::max(radii.x(), radii.y()) <= largestEllipse) {
        painter.drawEllipse(centre, radii.x(), radii.y());
        return;
    }
    constexpr int corners = 2048;
    QPolygonF outline;
    for (int i = 0; i <= corners; ++i) {
        const double angle = 2 * std::numbers::pi * (i % corners) / corners;
        outline << centre + QPointF(radii.x() * std::cos(angle), radii.y() * std::sin(angle));
    }
    painter.drawPolygon(confined(outline, viewport.surroundings()));
}

void paintDrawing(QPainter& painter, const Viewport& viewport, const Drawing& drawing) {
    OvalPainter ovals(painter, viewport);
    std::vector<PlacedArrow> arrows;
    for (auto next = drawing.begin(); next != drawing.end();) {
        const auto& shape = *next++;
        if (const auto* path = std::get_if<Path>(&shape)) {
            isSplinter(*path, viewport)
                ? paintPath(painter, viewport, splintersFrom(*path, next, drawing.end(), viewport))
                : paintPath(painter, viewport, *path);
        } else if (const auto* oval = std::get_if<Oval>(&shape)) {
            ovals.paint(*oval);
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
