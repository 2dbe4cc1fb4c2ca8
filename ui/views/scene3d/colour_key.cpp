#include "ui/views/scene3d/colour_key.h"

#include "ui/views/scene3d/scene_palette.h"
#include "ui/views/side/annotations.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"

#include <QPainter>

namespace bouncelab {

void paintColourKey(QPainter& painter, const Shot& shot) {
    if (!shot.scene.relief || !shot.scene.relief->scale) {
        return;
    }
    const Tinting& scale = *shot.scene.relief->scale;
    const QRectF box(shot.camera.size().width() - 14 - 72, 11, 72, 132);
    const QRectF bar(box.left(), box.top() + 26, 12, 100);
    paintBacking(painter, box, shot.style);
    painter.setFont(theme::font(11));
    painter.setPen(theme::inScene(theme::sceneLine, shot.style));
    painter.drawText(box, Qt::AlignLeft | Qt::TextDontClip,
                     withUnit(translated(scale.quantity.label), QString::fromStdString(scale.quantity.unit)));

    const auto stops = ScenePalette::of(shot.style).stopsOf(scale);
    QLinearGradient ramp(bar.bottomLeft(), bar.topLeft());
    for (std::size_t stop = 0; stop < stops.size(); ++stop) {
        const double place = static_cast<double>(stop) / (stops.size() - 1);
        const double root = scale.isSigned ? 2 * place - 1 : place;
        const double y = std::lerp(bar.bottom(), bar.top(), place);
        ramp.setColorAt(place, QColor(stops[stop]));
        painter.drawLine(QLineF(bar.right(), y, bar.right() + 3, y));
        painter.drawText(QRectF(bar.right() + 6, y - 8, 60, 16), Qt::AlignVCenter | Qt::TextDontClip,
                         displayNumber(root * std::abs(root) * scale.greatest, 3));
    }
    painter.setPen(QPen(theme::inScene(theme::sceneFaint, shot.style), 0.5));
    painter.setBrush(ramp);
    painter.drawRect(bar);
}

} // namespace bouncelab
