#pragma once

#include "core/math/geometry.h"
#include "ui/widgets/style/theme.h"

#include <QPointF>
#include <QRectF>

#include <algorithm>

namespace bouncelab {

/// The map between metres (y up) and a picture's pixels (y down).
struct Viewport {
    QSizeF size;
    Point centre;
    double scale = 1; ///< Pixels per metre.
    theme::Style style = theme::Style::Dark;

    /// What a colour of the dark scene is in this picture.
    [[nodiscard]] QColor ink(QColor colour) const { return theme::inScene(colour, style); }

    /// The view that holds `bounds` with a margin, magnified by `zoom` and moved by `pan`.
    static Viewport framing(const Box& bounds, QSizeF size, double zoom, Point pan) {
        constexpr double filled = 0.86;
        const double fit =
            filled * std::min(size.width() / bounds.x.length(), size.height() / bounds.y.length());
        // Spare height goes mostly above the scene, since below it there is only ground.
        const double lift = 0.3 * (filled * size.height() - fit * bounds.y.length()) / (fit * zoom);
        return {size, {bounds.x.middle() + pan.x, bounds.y.middle() + pan.y + lift}, fit * zoom};
    }

    [[nodiscard]] QPointF pixel(Point point) const {
        return {size.width() / 2 + (point.x - centre.x) * scale,
                size.height() / 2 - (point.y - centre.y) * scale};
    }

    [[nodiscard]] Point metres(QPointF pixel) const {
        return {centre.x + (pixel.x() - size.width() / 2) / scale,
                centre.y - (pixel.y() - size.height() / 2) / scale};
    }

    [[nodiscard]] Box visible() const {
        const Point low = metres({0, size.height()});
        const Point high = metres({size.width(), 0});
        return {{low.x, high.x}, {low.y, high.y}};
    }

    /// The picture with a border wide enough to hide whatever is cut off at its edge.
    [[nodiscard]] QRectF surroundings() const { return QRectF({}, size).adjusted(-30, -30, 30, 30); }
};

} // namespace bouncelab
