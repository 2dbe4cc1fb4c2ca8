#pragma once

#include <QRect>

#include <vector>

namespace bouncelab {

inline std::vector<QRect> tilesOf(QSize pixels, QSize largest) {
    std::vector<QRect> tiles;
    for (int y = 0; y < pixels.height(); y += largest.height()) {
        for (int x = 0; x < pixels.width(); x += largest.width()) {
            tiles.push_back(QRect({x, y}, largest) & QRect({0, 0}, pixels));
        }
    }
    return tiles;
}

/// What `tile` covers of `whole`, when that is drawn in `pixels`.
inline QRectF shareOf(const QRectF& whole, QSize pixels, const QRect& tile) {
    const double across = whole.width() / pixels.width();
    const double down = whole.height() / pixels.height();
    return {whole.x() + tile.x() * across, whole.y() + tile.y() * down, tile.width() * across,
            tile.height() * down};
}

} // namespace bouncelab
