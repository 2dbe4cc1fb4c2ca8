#include "ui/views/scene3d/arrow_painter.h"

#include "ui/views/side/shape_painter.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <vector>

namespace bouncelab {
namespace {

constexpr double boldness = 1.3; // against the side view, since the background is busier

/// The arrows where the camera sees them, in pixels over the boldness, with y upwards as in the side view.
std::vector<Arrow> projected(const Camera& camera, const SolidScene& scene) {
    std::vector<SpatialArrow> inSpace = scene.spatialArrows;
    const auto stoodUp = [&](Point point) -> Vector3 {
        return point.x * camera.right() + Vector3{0, point.y, 0};
    };
    for (const auto& shape : scene.arrows) {
        if (const auto* arrow = std::get_if<Arrow>(&shape)) {
            inSpace.push_back({stoodUp(arrow->from), stoodUp(arrow->to), arrow->ink, arrow->label});
        }
    }
    const auto place = [&](const Vector3& point) {
        const QPointF pixel = camera.pixel(point) / boldness;
        return Point{pixel.x(), -pixel.y()};
    };
    std::vector<Arrow> arrows;
    arrows.reserve(inSpace.size());
    for (const auto& [from, to, ink, label] : inSpace) {
        arrows.push_back({place(from), place(to), ink, label});
    }
    return arrows;
}

/// Paints `layer` with an edge of the colour `backdrop`, `width` pixels wide.
void paintOutlined(QPainter& painter, QPoint at, const QImage& layer, QColor backdrop, double width) {
    QImage edge = layer;
    QPainter dye(&edge);
    dye.setCompositionMode(QPainter::CompositionMode_SourceIn);
    dye.fillRect(edge.rect(), backdrop);
    dye.end();
    painter.setOpacity(0.5);
    for (int direction = 0; direction < 360; direction += 45) {
        painter.drawImage(at + QLineF::fromPolar(width, direction).p2().toPoint(), edge);
    }
    painter.setOpacity(1);
    painter.drawImage(at, layer);
}

} // namespace

void paintArrows(QPainter& painter, const Shot& shot, double density) {
    const double scale = boldness * density;
    const std::vector<Arrow> arrows = projected(shot.camera, shot.scene);
    QRectF covered;
    for (const Arrow& arrow : arrows) {
        const double aside = 30 + 8 * static_cast<double>(arrow.label.size());
        const QMarginsF forLabel(aside, 40, aside, 40);
        covered |=
            QRectF(QPointF(arrow.from.x, -arrow.from.y), QPointF(arrow.to.x, -arrow.to.y)).normalized() +
            forLabel;
    }
    const QRect area =
        (QRectF(scale * covered.topLeft(), scale * covered.size()) & QRectF({}, shot.camera.size() * density))
            .toAlignedRect();
    if (area.isEmpty()) {
        return;
    }
    QImage layer(area.size(), QImage::Format_ARGB32_Premultiplied);
    layer.fill(Qt::transparent);
    QPainter onLayer(&layer);
    onLayer.setRenderHint(QPainter::Antialiasing);
    onLayer.scale(scale, scale);
    const QPointF centre = QRectF(area).center() / scale;
    paintDrawing(onLayer, {QSizeF(area.size()) / scale, {centre.x(), -centre.y()}, 1, shot.style},
                 Drawing(arrows.begin(), arrows.end()));
    onLayer.end();
    painter.save();
    painter.scale(1 / density, 1 / density);
    paintOutlined(painter, area.topLeft(), layer, theme::inScene(theme::sceneBackground, shot.style),
                  1.5 * density);
    painter.restore();
}

} // namespace bouncelab
