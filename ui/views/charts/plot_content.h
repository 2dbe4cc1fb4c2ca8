#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/style/theme.h"

#include <QGraphicsItem>
#include <QImage>
#include <QPen>

namespace bouncelab {

/// What lies inside a plot's frame, in the unit square. It is a plain value, so any thread may paint it.
/// Qt's own series are too slow: a line is one long path, and every dot an item.
struct PlotContent {
    struct Line {
        QPen pen;
        std::vector<QPolygonF> pieces;

        bool operator==(const Line&) const = default;
    };
    struct Dots {
        QColor colour;
        double radius = 0;
        QPolygonF centres;
        bool behind = false; ///< Under the lines.
        Marker marker = Marker::Circle;

        bool operator==(const Dots&) const = default;
    };
    struct Bars {
        QColor colour;
        QList<QRectF> boxes;

        bool operator==(const Bars&) const = default;
    };

    Box view;
    theme::Style style = theme::Style::Light;
    QList<QLineF> grid;
    std::shared_ptr<const ChartRaster> raster;
    std::vector<Bars> bars;
    std::vector<Line> lines; ///< From back to front.
    std::vector<Dots> dots;

    void addDots(const ChartSeries& series, double magnification);
    /// At intervals along the latest line, which is that of `series`.
    void addMarkers(const ChartSeries& series);
    void addBars(const ChartSeries& series);
    /// `drawn` keeps the raster's picture for the next call with the same raster, view and style.
    void paint(QPainter& painter, const QRectF& plot, QImage& drawn, bool onScreen = false) const;

    bool operator==(const PlotContent&) const = default;
};

/// Shows a plot's content in a chart on the screen.
class PlotLayer : public QGraphicsItem {
public:
    explicit PlotLayer(QGraphicsItem* chart);

    void setContent(PlotContent content);
    void setPlot(const QRectF& plot);

    [[nodiscard]] const PlotContent& content() const { return content_; }
    /// With room for the half of a dot that lies beyond the frame.
    [[nodiscard]] QRectF boundingRect() const override { return plot_.adjusted(-6, -6, 6, 6); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    PlotContent content_;
    QRectF plot_;
    QImage drawn_; ///< Kept, because a chart is repainted at each move of the pointer.
};

} // namespace bouncelab
