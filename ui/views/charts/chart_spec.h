#pragma once

#include "core/base/csv.h"
#include "core/math/geometry.h"

#include <QColor>
#include <QStringList>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace bouncelab {

class ChartRaster;
class Parameters;

struct ChartAxis {
    QString label;
    QString unit;
    std::optional<Interval> range;   ///< Otherwise a round range that holds the data.
    std::optional<Interval> atLeast; ///< What an automatic range holds in any case.
    bool decades = false;            ///< The data are log10 of what the labels show.
    QStringList names;               ///< Of the values 0, 1, 2 …, in place of numbers. They must all differ.
    QString typedLabel;              ///< Marked text that stands in for the label and the unit.
};

enum class Marker { Circle, Square, Triangle, Diamond };

/// In the order of the choices of keys::figure::legend.
enum class LegendPlace { Above, TopLeft, TopRight, BottomLeft, BottomRight, None };

struct ChartSeries {
    QString name;
    QColor colour;
    Qt::PenStyle dashes = Qt::SolidLine;
    std::span<const Point> points;                     ///< NaN marks a gap.
    std::shared_ptr<const std::vector<Point>> storage; ///< Set if nothing else keeps the points alive.
    std::optional<Point> tip;                          ///< The present moment, which ends the line.
    std::vector<Interval> bars; ///< If there are any: for each point, the sides of a bar up to it from 0.
    bool ballOnTip = false;
    bool inOrderOfX = true;
    bool isData = true;  ///< False for a fitted line, which stays out of tables and does not widen the axes.
    bool dots = false;   ///< A dot at each point, and no line.
    bool behind = false; ///< Drawn under the others, wherever it stands in the legend.
    bool isCursor = false;  ///< Shows what the window is playing, and so stays out of exported figures.
    bool isCaption = false; ///< Only words in a file's legend, for what the window shows elsewhere.
    bool isHidden = false;  ///< By a click in the legend. It stays in tables.
    std::optional<std::size_t> swatch; ///< Only names this kindColour() of a raster in the legend.
    std::optional<Marker> marker;      ///< Of its dots. A line has them at intervals.
    double lineWidth = 0;              ///< In pixels, like the next; 0 is the usual.
    double markerSize = 0;

    void own(std::vector<Point> values) {
        storage = std::make_shared<const std::vector<Point>>(std::move(values));
        points = *storage;
    }
};

/// An upright line in a chart over time.
struct TimeMark {
    enum class Kind { Present, Pointer, Horizon }; ///< Only a horizon is exported. What follows it is shaded.

    double t = 0;
    Kind kind = Kind::Present;
    QString label;

    bool operator==(const TimeMark&) const = default;
};

/// One description of a chart, for the screen and for files. Its text is plain text, unless
/// it was typed for a figure.
/// It refers to a recording, so it must be used before the next frame arrives.
struct ChartSpec {
    QString title;
    ChartAxis x;
    ChartAxis y;
    std::vector<ChartSeries> series;
    QString note; ///< Shown in the plot's corner.
    bool noteAtTop = false;
    std::vector<TimeMark> marks;
    bool isToScale = false; ///< One axis shows more than it is asked to, so that both have the same scale.
    std::shared_ptr<const ChartRaster> raster; ///< Lies under the series, and does not widen the axes.
    std::shared_ptr<const ChartSpec> below;    ///< A lower plot over the same x.
    std::function<DataTable()> table;          ///< The chart's data, if the series are not all of it.
    /// Those that the data come from, if the document's may have moved on since.
    std::shared_ptr<const Parameters> madeWith;
    std::vector<std::string> varied; ///< The keys among those that the chart runs through.
    std::string name;                ///< In a scenario's view and figures; empty if they do not know it.
    bool shrinksToScale = false;     ///< As `isToScale`, but the plot gets narrower or lower instead.
    bool isTitleTyped = false;       ///< The title is then marked text.
    bool hasGrid = true;
    double progress = 1; ///< Of the work that it shows.
    LegendPlace legend = LegendPlace::Above;
};

/// The chart with its own copy of all points, so that it outlasts the recording.
ChartSpec detached(ChartSpec spec);

/// Marks the series that a view has hidden in the chart of this name.
void hideCurves(ChartSpec& spec, const Parameters& view);

/// Whether it is a live chart over time, which marks the present.
bool isOverTime(const ChartSpec& spec);

/// The part of the plane that the chart shows when it is not zoomed.
Box naturalView(const ChartSpec& spec);

/// The points of a series that lie within `x`, with one more on either side.
std::span<const Point> pointsWithin(const ChartSeries& series, Interval x);

/// All the chart's data. Series that have the same x values share one x column.
DataTable tableOf(const ChartSpec& spec);

} // namespace bouncelab
