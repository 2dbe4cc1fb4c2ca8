#pragma once

#include "ui/charts/chart_spec.h"

#include <QGraphicsItem>

class QChart;

namespace bouncelab {

/// Draws the series that are dots. A scatter series of Qt's makes an item of every point, which is too slow.
class ChartDots : public QGraphicsItem {
public:
    explicit ChartDots(QChart* chart);

    void display(const ChartSpec& spec, const Box& view, double magnification);

    [[nodiscard]] QRectF boundingRect() const override { return bounds_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    QChart* chart_;
    QRectF bounds_;
    double magnification_ = 1;
    std::vector<std::pair<QColor, QPolygonF>> groups_; ///< In the unit square.
};

} // namespace bouncelab
