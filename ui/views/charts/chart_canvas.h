#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/views/charts/plot_content.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QChart>

class QCategoryAxis;
class QGraphicsSimpleTextItem;
class QScatterSeries;

namespace bouncelab {

class AxisTitle;
class ChartHeading;
class ColourBar;
class MarkLayer;

/// Shows a ChartSpec as a Qt chart.
///
/// Qt Charts sees only the unit square, with ticks placed and labelled here. Its own axes lose their ticks
/// on tiny ranges and go blank at a zero on a log scale.
class ChartCanvas : public QChart {
public:
    /// A file gets a title and more points, and no cursors. Its plots are left empty; see plots().
    enum class Medium { Screen, File };

    /// `style` and `typeface` are those of a file; on the screen, a chart follows the window.
    explicit ChartCanvas(Medium medium, theme::Style style = theme::Style::Light, QString typeface = {});

    void display(const ChartSpec& spec, const Box& view);
    /// Lays the chart out now, not when events are next handled. Returns the plot area.
    QRectF settle();
    /// Gives the plots of charts that stand above one another, and their lower plots, the same two sides.
    static void lineUp(const std::vector<ChartCanvas*>& charts);
    /// The content of this plot and of those below it, each with its place in the scene.
    [[nodiscard]] std::vector<std::pair<QRectF, PlotContent>> plots() const;

    [[nodiscard]] const Box& view() const { return view_; }
    [[nodiscard]] double magnification() const { return magnification_; }
    [[nodiscard]] Point valueAt(QPointF position) const;
    [[nodiscard]] QPointF positionOf(Point value) const;
    /// The place of the upright axis's label that a level line at `y` runs through; empty if there is none.
    [[nodiscard]] QRectF labelCutAt(double y) const;
    /// The name of the series whose entry in the legend is there; empty if there is none.
    [[nodiscard]] QString legendEntryAt(QPointF position) const;

private:
    /// The projector's, or as much of it as the chart has room for.
    [[nodiscard]] double screenMagnification(const ChartSpec& spec) const;
    void restyle();
    [[nodiscard]] QFont typeOf(int pixels) const { return theme::font(pixels, false, typeface_); }
    /// Returns false if that would leave only a sliver of the plot.
    bool displayShrunk(const ChartSpec& spec, const Box& view);
    void displayContent(const ChartSpec& spec, const QList<QLineF>& grid);
    void displayExactly(const ChartSpec& plain, const Box& view);
    void displayBelow(ChartSpec spec, const ChartAxis& x, double height);
    [[nodiscard]] ChartCanvas* shownBelow() const;
    /// Narrows the plot by fractions of a pixel, which the chart's own margins cannot.
    void indent(double left, double right);
    void followPlot();

    Medium medium_;
    theme::Style style_;
    QString typeface_;
    double magnification_ = 1;
    Box view_{{0, 1}, {0, 1}};
    ChartHeading* heading_;
    MarkLayer* marks_;
    PlotLayer* content_;
    QCategoryAxis* xAxis_;
    QCategoryAxis* yAxis_;
    AxisTitle* xTitle_;
    AxisTitle* yTitle_;
    QRectF titleRoom_;
    QMarginsF indents_;
    QMargins spare_; ///< What a plot with equal scales leaves unused.
    QScatterSeries* balls_;
    ColourBar* colourBar_;
    ChartCanvas* below_ = nullptr; ///< Made on first need.
    QGraphicsRectItem* noteBacking_;
    QGraphicsSimpleTextItem* note_;
    bool noteAtTop_ = false;
};

} // namespace bouncelab
