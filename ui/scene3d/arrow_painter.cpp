#include "ui/scene3d/arrow_painter.h"

#include "ui/style/theme.h"
#include "ui/view2d/shape_painter.h"

#include <QPainter>

#include <algorithm>
#include <vector>

namespace bouncelab {
namespace {

constexpr double boldness = 1.3; // against the side view, since the background is busier

/// The arrows where the camera sees them, in pixels over the boldness, with y upwards as in the side view.
std::vector<Arrow> projected(const Camera& camera, const Drawing& drawing) {
    const auto place = [&](Point point) {
        const QPointF pixel = camera.pixel(point.x * camera.right() + Vector3{0, point.y, 0}) / boldness;
        return Point{pixel.x(), -pixel.y()};
    };
    std::vector<Arrow> arrows;
    for (const auto& shape : drawing) {
        if (const auto* arrow = std::get_if<Arrow>(&shape)) {
            arrows.push_back({place(arrow->from), place(arrow->to), arrow->ink, arrow->label});
        }
    }
    return arrows;
}

/// Beside the tip: the weight's on the left, as that arrow is the leftmost, and the others on the right.
/// It moves on outwards until it is clear of the labels that have their places.
QRectF labelBox(const Arrow& arrow, QPointF tip, QSizeF size, const std::vector<QRectF>& taken) {
    constexpr double gap = 7;
    const double side = arrow.ink == Ink::Weight ? -1 : 1;
    QRectF box({}, size);
    box.moveCenter(tip + QPointF(side * (gap + size.width() / 2), 0));
    const auto touches = [&](const QRectF& other) { return box.intersects(other.adjusted(-4, 0, 4, 0)); };
    while (std::ranges::any_of(taken, touches)) {
        box.translate(side, 0);
    }
    return box;
}

void paintLabelled(QPainter& painter, const Viewport& viewport, const std::vector<Arrow>& arrows) {
    std::vector<QRectF> taken;
    for (const Arrow& arrow : arrows) {
        // An arrow that shows leaves its colour in the brush.
        painter.setBrush(Qt::NoBrush);
        paintShape(painter, viewport, Arrow{arrow.from, arrow.to, arrow.ink});
        if (painter.brush().style() != Qt::NoBrush) {
            const QString label = QString::fromStdString(arrow.label);
            painter.setFont(theme::font(12));
            painter.setPen(painter.brush().color());
            taken.push_back(
                labelBox(arrow, viewport.pixel(arrow.to), painter.fontMetrics().size(0, label), taken));
            painter.drawText(taken.back(), Qt::AlignCenter | Qt::TextDontClip, label);
        }
    }
}

/// Paints `layer` with a dark edge `width` pixels wide.
void paintOutlined(QImage& picture, QPoint at, const QImage& layer, double width) {
    QImage dark = layer;
    QPainter dye(&dark);
    dye.setCompositionMode(QPainter::CompositionMode_SourceIn);
    dye.fillRect(dark.rect(), theme::sceneBackground);
    dye.end();
    QPainter painter(&picture);
    painter.setOpacity(0.5);
    for (int direction = 0; direction < 360; direction += 45) {
        painter.drawImage(at + QLineF::fromPolar(width, direction).p2().toPoint(), dark);
    }
    painter.setOpacity(1);
    painter.drawImage(at, layer);
}

} // namespace

void paintArrows(QImage& picture, const Camera& camera, const Drawing& drawing) {
    const double density = picture.width() / camera.size().width();
    const double scale = boldness * density;
    const std::vector<Arrow> arrows = projected(camera, drawing);
    QRectF covered;
    for (const Arrow& arrow : arrows) {
        const QMarginsF forLabel(48, 12, 48, 12);
        covered |=
            QRectF(QPointF(arrow.from.x, -arrow.from.y), QPointF(arrow.to.x, -arrow.to.y)).normalized() +
            forLabel;
    }
    const QRect area =
        (QRectF(scale * covered.topLeft(), scale * covered.size()) & QRectF(picture.rect())).toAlignedRect();
    if (area.isEmpty()) {
        return;
    }
    QImage layer(area.size(), QImage::Format_ARGB32_Premultiplied);
    layer.fill(Qt::transparent);
    QPainter painter(&layer);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    const QPointF centre = QRectF(area).center() / scale;
    paintLabelled(painter, {QSizeF(area.size()) / scale, {centre.x(), -centre.y()}, 1}, arrows);
    painter.end();
    paintOutlined(picture, area.topLeft(), layer, 1.5 * density);
}

} // namespace bouncelab
