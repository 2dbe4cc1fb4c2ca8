#include "ui/views/scene3d/arrow_painter.h"

#include "ui/views/side/shape_painter.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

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
        const double aside = 30 + 8 * static_cast<double>(arrow.label.size());
        const QMarginsF forLabel(aside, 40, aside, 40);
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
    paintDrawing(painter, {QSizeF(area.size()) / scale, {centre.x(), -centre.y()}, 1},
                 Drawing(arrows.begin(), arrows.end()));
    painter.end();
    paintOutlined(picture, area.topLeft(), layer, 1.5 * density);
}

} // namespace bouncelab
