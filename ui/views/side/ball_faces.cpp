#include "ui/views/side/ball_faces.h"

#include "ui/views/side/ball_colours.h"
#include "ui/views/side/shape_painter.h"

#include <QPainter>

#include <cmath>

namespace bouncelab {

void paintBall(QPainter& painter, const Viewport& viewport, QPointF centre, const BallFace& face) {
    // Midway between the inertias of a sphere, a disc and a ring.
    constexpr double leastOfDisc = 0.45;
    constexpr double leastOfRing = 0.75;
    constexpr double largestDetailed = 20000; // pixels; a painter cannot cut anything larger to the picture
    const bool turns = face.angle && face.radius < largestDetailed;
    const bool isRing = turns && face.inertia >= leastOfRing;
    const double radius = face.radius;
    const auto paintCircle = [&](double size) { paintEllipse(painter, viewport, centre, {size, size}); };

    painter.setPen(Qt::NoPen);
    painter.setBrush(face.colour);
    if (isRing) {
        const double rim = std::max(0.22 * radius, 1.5);
        painter.setPen(QPen(face.colour, rim));
        painter.setBrush(Qt::NoBrush);
        paintCircle(radius - rim / 2);
    } else {
        if (turns && face.inertia < leastOfDisc) {
            QRadialGradient shading(centre - QPointF(radius, radius) * 0.35, 1.4 * radius);
            shading.setStops(
                {{0, face.colour.lighter(150)}, {0.45, face.colour}, {1, face.colour.darker(165)}});
            painter.setBrush(shading);
        }
        paintCircle(radius);
    }
    if (face.isOutlined && radius > 3) {
        painter.setPen(QPen(viewport.ink(theme::sceneFaint), 1));
        painter.setBrush(Qt::NoBrush);
        paintCircle(radius - 0.5);
    }
    if (turns) {
        const double width = std::max(0.14 * radius, 1.3);
        painter.setPen(QPen(isRing ? face.colour : QColor(markColourOn(face.colour.rgb())), width,
                            Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(centre,
                         centre + QPointF(std::cos(*face.angle), -std::sin(*face.angle)) * (radius - width));
    }
}

} // namespace bouncelab
