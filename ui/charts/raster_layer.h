#pragma once

#include "ui/charts/chart_raster.h"

#include <QGraphicsItem>

class QChart;

namespace bouncelab {

/// Paints a raster into a chart's plot at the resolution of the device, and its colour bar beside the plot.
class RasterLayer : public QGraphicsItem {
public:
    explicit RasterLayer(QChart* chart);

    void restyle(int fontPixels, theme::Style style);

    void display(std::shared_ptr<const ChartRaster> raster, const Box& view);
    /// The room that the colour bar needs on the right; 0 without one.
    [[nodiscard]] int barWidth() const;

    [[nodiscard]] QRectF boundingRect() const override { return bounds_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintBar(QPainter& painter, const ColourScale& scale) const;

    QChart* chart_;
    int fontPixels_ = 11;
    theme::Style style_ = theme::Style::Light;
    QRectF bounds_;
    std::shared_ptr<const ChartRaster> raster_;
    Box view_;
    QImage drawn_; ///< Kept, because a chart is repainted at each move of the pointer.
};

} // namespace bouncelab
