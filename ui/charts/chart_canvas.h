#pragma once

#include "ui/charts/chart_spec.h"
#include "ui/graphics/ticks.h"
#include "ui/style/theme.h"

#include <QChart>

class QCategoryAxis;
class QGraphicsSimpleTextItem;
class QLineSeries;
class QScatterSeries;

namespace bouncelab {

class ChartDots;
class ChartHeading;
class MarkLayer;
class RasterLayer;

/// Shows a ChartSpec as a Qt chart.
///
/// Qt Charts sees only the unit square, with ticks placed and labelled here. Its own axes lose their ticks
/// on tiny ranges and go blank at a zero on a log scale.
class ChartCanvas : public QChart {
public:
    /// A file gets a title, more points, and lines that are cut at the frame, since SVG has no clipping.
    enum class Medium { Screen, File };

    /// `style` is that of a file; on the screen, a chart follows the window.
    explicit ChartCanvas(Medium medium, theme::Style style = theme::Style::Light);

    void display(const ChartSpec& plain, const Box& view);
    /// Lays the chart out now, not when events are next handled. Returns the plot area.
    QRectF settle();

    [[nodiscard]] const Box& view() const { return view_; }
    [[nodiscard]] Point valueAt(QPointF position) const;
    [[nodiscard]] QPointF positionOf(Point value) const;

private:
    /// The projector's, or as much of it as the chart has room for.
    [[nodiscard]] double screenMagnification(const ChartSpec& spec) const;
    void restyle();
    void displaySeries(const ChartSpec& spec);
    void displayBelow(ChartSpec spec, double height);
    QLineSeries& line(std::size_t index);
    void placeNote();

    Medium medium_;
    theme::Style style_;
    double magnification_ = 1;
    Box view_{{0, 1}, {0, 1}};
    ChartHeading* heading_;
    MarkLayer* marks_;
    ChartDots* dots_;
    QCategoryAxis* xAxis_;
    QCategoryAxis* yAxis_;
    std::vector<QLineSeries*> lines_; ///< Reused from frame to frame, because adding a series is slow.
    QScatterSeries* balls_;
    RasterLayer* raster_;
    ChartCanvas* below_ = nullptr; ///< Made on first need.
    QGraphicsSimpleTextItem* belowTitle_ = nullptr;
    QGraphicsRectItem* noteBacking_;
    QGraphicsSimpleTextItem* note_;
};

} // namespace bouncelab
