#include "ui/views/side/annotations.h"

#include "core/scenario/lesson.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>
#include <QPainter>

#include <cmath>

namespace bouncelab {
namespace {

double gridStep(const Viewport& viewport) {
    constexpr double leastPixels = 64;
    return roundStep(leastPixels / viewport.scale);
}

QRectF scaleBarBox(const Viewport& viewport) {
    const double length = gridStep(viewport) * viewport.scale;
    return {viewport.size.width() - 14 - length, 11, length, 19};
}

void paintScaleBar(QPainter& painter, const Viewport& viewport) {
    const QRectF box = scaleBarBox(viewport);
    const double left = box.left();
    const double right = box.right();
    paintBacking(painter, box, viewport.style);
    painter.setPen(QPen(viewport.ink(theme::sceneLine), 1.5));
    painter.drawPolyline(QPolygonF({{left, 24}, {left, 29}, {right, 29}, {right, 24}}));
    painter.setFont(theme::font(12));
    painter.drawText(QRectF(left - 10, 9, right - left + 20, 17), Qt::AlignCenter,
                     displayLength(gridStep(viewport)));
}

QFont sceneReadoutFont() {
    return theme::font(13);
}

QRectF sceneReadoutBox(const QPainter& painter, const QStringList& lines) {
    return QFontMetricsF(sceneReadoutFont(), painter.device())
        .boundingRect(QRectF(14, 11, 0, 0), Qt::AlignLeft, lines.join(u'\n'));
}

} // namespace

void paintBacking(QPainter& painter, const QRectF& box, theme::Style style) {
    QColor colour = theme::inScene(theme::sceneBackground, style);
    colour.setAlpha(225);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(box.adjusted(-7, -4, 7, 4), 4, 4);
}

void paintGrid(QPainter& painter, const Viewport& viewport) {
    constexpr int longestLabel = 8; // deep in a zoom, coordinates are too long to help; the scale bar remains
    const Box visible = viewport.visible();
    const double step = gridStep(viewport);
    const QSizeF size = viewport.size;
    const QColor line = viewport.ink({255, 255, 255, 13});
    painter.setFont(theme::font(11));
    painter.setPen(viewport.ink(theme::sceneFaint));
    for (const Tick& tick : roundTicks(visible.x, visible.x.length() / step)) {
        const double x = std::round(viewport.pixel({tick.value, 0}).x());
        painter.fillRect(QRectF(x, 0, 1, size.height()), line);
        if (x > 44 && x < size.width() - 24 && tick.label.size() <= longestLabel) {
            painter.drawText(QRectF(x - 40, size.height() - 18, 80, 16), Qt::AlignCenter, tick.label);
        }
    }
    for (const Tick& tick : roundTicks(visible.y, visible.y.length() / step)) {
        const double y = std::round(viewport.pixel({0, tick.value}).y());
        painter.fillRect(QRectF(0, y, size.width(), 1), line);
        if (y > 66 && y < size.height() - 24 && tick.label.size() <= longestLabel) {
            painter.drawText(QPointF(5, y - 3), tick.label);
        }
    }
    painter.drawText(QPointF(5, size.height() - 6), QStringLiteral("m"));
}

QStringList readoutLines(const Frame& frame, const Scenario& scenario) {
    if (Secrets(scenario).hidesLengths()) {
        return {};
    }
    // Fixed decimals, four digits for the size of the scene, so that the figure does not jump about.
    const int decimals = 3 - static_cast<int>(std::floor(std::log10(frame.stage->bounds().y.length())));
    const double height = frame.followedPosition().y;
    const bool roundsToZero = std::abs(height) < 0.5 * std::pow(10.0, -decimals); // and so has no sign
    const QString figure = decimals >= 0 && decimals <= 6
                               ? withTrueMinus(QString::number(roundsToZero ? 0.0 : height, 'f', decimals))
                               : displayNumber(height);
    QStringList lines{QCoreApplication::translate("View2D", "Height %1 m").arg(figure)};
    if (frame.positions.size() > 1) {
        lines.prepend(QCoreApplication::translate("View2D", "Ball %1").arg(frame.followedBody));
    }
    if (const std::string remark = frame.stage->remark(frame); !remark.empty()) {
        lines << QString::fromStdString(remark);
    }
    return lines;
}

void paintReadout(QPainter& painter, const QStringList& lines, theme::Style style) {
    if (lines.isEmpty()) {
        return;
    }
    painter.setFont(sceneReadoutFont());
    const QRectF box = sceneReadoutBox(painter, lines);
    paintBacking(painter, box, style);
    painter.setPen(theme::inScene(theme::sceneLine, style));
    painter.drawText(box, Qt::AlignLeft, lines.join(u'\n'));
}

void paintReadoutAndScale(QPainter& painter, const Viewport& viewport, const QStringList& lines,
                          bool inOneLine) {
    const auto leavesRoom = [&](const QStringList& text) {
        constexpr double backings = 14;
        return sceneReadoutBox(painter, text).right() + backings <= scaleBarBox(viewport).left();
    };
    const QStringList oneLine{lines.join(QStringLiteral("  ·  "))};
    if (leavesRoom(lines)) {
        paintScaleBar(painter, viewport);
    }
    paintReadout(painter, inOneLine && lines.size() > 1 && leavesRoom(oneLine) ? oneLine : lines,
                 viewport.style);
}

} // namespace bouncelab
