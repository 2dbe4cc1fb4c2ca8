#include "ui/charts/chart_dots.h"

#include "ui/charts/chart_lines.h"

#include <QChart>
#include <QPainter>

#include <cmath>

namespace bouncelab {
namespace {

constexpr qsizetype crowd = 1000; // past this many, dots are smaller, and one stands for all in its cell
constexpr std::size_t cells = 200;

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

} // namespace

ChartDots::ChartDots(QChart* chart) : QGraphicsItem(chart), chart_(chart) {
    setZValue(50);
}

void ChartDots::display(const ChartSpec& spec, const Box& view, double magnification) {
    magnification_ = magnification;
    decltype(groups_) groups;
    for (const ChartSeries& series : spec.series) {
        if (!series.dots) {
            continue;
        }
        QPolygonF dots;
        for (const Point point : pointsWithin(series, view.x)) {
            if (view.x.contains(point.x) && view.y.contains(point.y)) {
                dots << inUnitSquare(point, view);
            }
        }
        groups.emplace_back(series.colour, dots.size() > crowd ? oneInEachCell(dots) : dots);
    }
    if (const QRectF bounds = groups.empty() ? QRectF() : chart_->rect();
        groups != groups_ || bounds != bounds_) {
        prepareGeometryChange();
        bounds_ = bounds;
        groups_ = std::move(groups);
        update();
    }
}

void ChartDots::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const QRectF plot = chart_->plotArea();
    painter->setPen(Qt::NoPen);
    for (const auto& [colour, dots] : groups_) {
        const double radius = magnification_ * (dots.size() > crowd / 3 ? 1.3 : dots.size() > 20 ? 1.9 : 2.8);
        painter->setBrush(colour);
        for (const QPointF dot : dots) {
            painter->drawEllipse(
                QPointF(plot.left() + dot.x() * plot.width(), plot.bottom() - dot.y() * plot.height()),
                radius, radius);
        }
    }
}

} // namespace bouncelab
