#pragma once

#include "ui/views/charts/chart_raster.h"

#include <QFont>
#include <QGraphicsItem>

class QChart;

namespace bouncelab {

/// Paints the scale of a raster's colours beside the plot.
class ColourBar : public QGraphicsItem {
public:
    explicit ColourBar(QChart* chart);

    void restyle(const QFont& font, theme::Style style);

    void display(std::shared_ptr<const ChartRaster> raster);
    /// The room that the colour bar needs on the right; 0 without one.
    [[nodiscard]] int barWidth() const;

    [[nodiscard]] QRectF boundingRect() const override { return bounds_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    QChart* chart_;
    QFont font_;
    theme::Style style_ = theme::Style::Light;
    QRectF bounds_;
    std::shared_ptr<const ChartRaster> raster_;
};

} // namespace bouncelab
