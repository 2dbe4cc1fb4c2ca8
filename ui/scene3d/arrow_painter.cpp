#include "ui/scene3d/arrow_painter.h"

#include "ui/style/theme.h"
#include "ui/view2d/shape_painter.h"

#include <QPainter>

namespace bouncelab {
namespace {

constexpr double boldness = 1.3; // against the side view, since the background is busier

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

void paintArrows(QImage& picture, const Camera& camera, const Drawing& arrows) {
    const double density = picture.width() / camera.size().width();
    const double scale = boldness * density;
    const auto pixel = [&](Point point) {
        return density * camera.pixel(point.x * camera.right() + Vector3{0, point.y, 0});
    };
    for (const auto& shape : arrows) {
        const auto* arrow = std::get_if<Arrow>(&shape);
        if (arrow == nullptr) {
            continue;
        }
        const QPointF from = pixel(arrow->from);
        const QPointF to = pixel(arrow->to);
        const QMarginsF forLabel = scale * QMarginsF(40, 12, 40, 12);
        const QRect area =
            ((QRectF(from, to).normalized() + forLabel) & QRectF(picture.rect())).toAlignedRect();
        if (area.isEmpty()) {
            continue;
        }
        QImage layer(area.size(), QImage::Format_ARGB32_Premultiplied);
        layer.fill(Qt::transparent);
        QPainter painter(&layer);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        // In this viewport the coordinates are the picture's pixels, with y turned over.
        const QPointF centre = QRectF(area).center();
        const Viewport viewport{QSizeF(area.size()) / scale, {centre.x(), -centre.y()}, 1 / scale};
        paintShape(painter, viewport,
                   Arrow{{from.x(), -from.y()}, {to.x(), -to.y()}, arrow->ink, arrow->label});
        painter.end();
        paintOutlined(picture, area.topLeft(), layer, 1.5 * density);
    }
}

} // namespace bouncelab
