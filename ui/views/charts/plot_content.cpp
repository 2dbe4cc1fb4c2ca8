#include "ui/views/charts/plot_content.h"

#include "ui/views/charts/chart_lines.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/views/charts/chart_style.h"
#include "ui/widgets/drawing/strokes.h"

#include <QPainter>

namespace bouncelab {
namespace {

constexpr qsizetype crowd = 1000; // past this many, dots are smaller, and one stands for all in its cell
constexpr std::size_t cells = 200;
constexpr double printDensity = 300.0 / 96; // for SVG and PDF
constexpr double belowAxes = 2.5;

QPolygonF oneInEachCell(const QPolygonF& dots) {
    std::vector<bool> taken((cells + 1) * (cells + 1));
    QPolygonF kept;
    for (const QPointF dot : dots) {
        const std::size_t cell = static_cast<std::size_t>(dot.x() * cells) * (cells + 1) +
                                 static_cast<std::size_t>(dot.y() * cells);
        if (!taken[cell]) {
            taken[cell] = true;
            kept << dot;
        }
    }
    return kept;
}

void paintDots(QPainter& painter, const std::vector<PlotContent::Dots>& all, const QTransform& toPlot,
               bool behind) {
    painter.setPen(Qt::NoPen);
    for (const PlotContent::Dots& dots : all) {
        if (dots.behind == behind) {
            painter.setBrush(dots.colour);
            for (const QPointF centre : dots.centres) {
                paintMarker(painter, dots.marker, toPlot.map(centre), dots.radius);
            }
        }
    }
    painter.setBrush(Qt::NoBrush);
}

void paintBars(QPainter& painter, const PlotContent::Bars& bars, const QTransform& toPlot) {
    for (const QRectF& unit : bars.boxes) {
        // Wide bars stand a little apart, and none is too thin or too low to see.
        QRectF box = toPlot.mapRect(unit);
        const double inset = box.width() > 5 ? 0.75 : std::min(0.0, (box.width() - 1) / 2);
        box.adjust(inset, std::min(0.0, box.height() - 1.5), -inset, 0);
        painter.fillRect(box, bars.colour);
    }
}

} // namespace

void PlotContent::addBars(const ChartSeries& series) {
    Bars& added = bars.emplace_back(Bars{series.colour});
    for (std::size_t i = 0; i < series.bars.size(); ++i) {
        const QRectF box = QRectF(inUnitSquare({series.bars[i].low, 0}, view),
                                  inUnitSquare({series.bars[i].high, series.points[i].y}, view)) &
                           QRectF(0, 0, 1, 1);
        if (!box.isEmpty()) {
            added.boxes << box;
        }
    }
}

void PlotContent::addDots(const ChartSeries& series, double magnification) {
    QPolygonF centres;
    for (const Point point : pointsWithin(series, view.x)) {
        if (view.x.contains(point.x) && view.y.contains(point.y)) {
            centres << inUnitSquare(point, view);
        }
    }
    if (centres.size() > crowd) {
        centres = oneInEachCell(centres);
    }
    // Under a line, the smallest dots would not show.
    const double radius = centres.size() > crowd / 3 && !series.behind ? 1.3
                          : centres.size() > 20 && !series.marker      ? 1.9
                                                                       : 2.8;
    dots.push_back({series.colour, series.markerSize > 0 ? series.markerSize / 2 : magnification * radius,
                    centres, series.behind, series.marker.value_or(Marker::Circle)});
}

void PlotContent::addMarkers(const ChartSeries& series) {
    constexpr double spacing = 0.05; // of the plot's width, or along a line that doubles back
    QPolygonF centres;
    double way = spacing;
    for (const QPolygonF& piece : lines.back().pieces) {
        for (qsizetype i = 0; i < piece.size(); ++i) {
            const QPointF step = piece[i] - piece[std::max<qsizetype>(i - 1, 0)];
            way += series.inOrderOfX ? step.x() : step.manhattanLength() / 3;
            if (way >= spacing && centres.size() < crowd) {
                centres << piece[i];
                way = 0;
            }
        }
    }
    dots.push_back(
        {series.colour, series.markerSize > 0 ? series.markerSize / 2 : 2.8, centres, false, *series.marker});
}

void PlotContent::paint(QPainter& painter, const QRectF& plot, QImage& drawn, bool onScreen) const {
    if (plot.isEmpty()) {
        return;
    }
    const QTransform toPlot(plot.width(), 0, 0, -plot.height(), plot.left(), plot.bottom());
    painter.setPen(QPen(theme::styled(theme::rule, style), 1));
    for (const QLineF& line : grid) {
        painter.drawLine(toPlot.map(line));
    }
    if (raster) {
        const double density = paintsVectors(painter) ? printDensity : painter.deviceTransform().m11();
        const QSize pixels = (plot.size() * density).toSize().expandedTo({1, 1});
        if (drawn.size() != pixels) {
            drawn = onScreen ? raster->drawForScreen(view, pixels, density, style)
                             : raster->draw(view, pixels, density, style);
        }
        painter.save();
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.drawImage(QRectF(plot.topLeft(), QSizeF(pixels) / density), drawn);
        painter.restore();
    }
    for (const Bars& some : bars) {
        paintBars(painter, some, toPlot);
    }
    paintDots(painter, dots, toPlot, true);
    for (Line line : lines) {
        for (QPolygonF& piece : line.pieces) {
            piece = toPlot.map(piece);
        }
        stroke(painter, line.pieces, line.pen, plot);
    }
    paintDots(painter, dots, toPlot, false);
}

PlotLayer::PlotLayer(QGraphicsItem* chart) : QGraphicsItem(chart) {
    setZValue(belowAxes);
}

void PlotLayer::setContent(PlotContent content) {
    if (content.raster != content_.raster || content.view != content_.view ||
        content.style != content_.style) {
        drawn_ = {};
    }
    if (content != content_) {
        content_ = std::move(content);
        update();
    }
}

void PlotLayer::setPlot(const QRectF& plot) {
    if (plot != plot_) {
        prepareGeometryChange();
        plot_ = plot;
    }
}

void PlotLayer::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    content_.paint(*painter, plot_, drawn_, true);
}

} // namespace bouncelab
