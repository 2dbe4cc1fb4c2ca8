#include "ui/views/charts/figure_looks.h"

#include "core/base/errors.h"
#include "core/scenario/figure_keys.h"
#include "ui/views/charts/chart_raster.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

struct FigureLooks {
    Q_DECLARE_TR_FUNCTIONS(FigureLooks)
};

struct Direction {
    keys::figure::Axis keys;
    ChartAxis ChartSpec::* axis;
    double Point::* coordinate;
    Interval Box::* range;
};

constexpr Direction acrossFigure{keys::figure::x, &ChartSpec::x, &Point::x, &Box::x};
constexpr Direction upFigure{keys::figure::y, &ChartSpec::y, &Point::y, &Box::y};

[[noreturn]] void refuseAxis(const ChartAxis& axis, const QString& reason) {
    throw InputError(FigureLooks::tr("The axis “%1” %2.").arg(axis.label, reason).toStdString());
}

double logOrGap(double value) {
    return value > 0 ? std::log10(value) : qQNaN();
}

double tenToThe(double value) {
    return std::pow(10.0, value);
}

/// Takes the logarithm of one coordinate, or undoes that.
void switchScale(ChartSpec& spec, const Direction& way) {
    ChartAxis& axis = spec.*way.axis;
    const auto convert = axis.decades ? tenToThe : logOrGap;
    const bool isAcross = way.axis == &ChartSpec::x;
    for (ChartSeries& series : spec.series) {
        std::vector<Point> points(series.points.begin(), series.points.end());
        for (Point& point : points) {
            point.*way.coordinate = convert(point.*way.coordinate);
        }
        if (series.inOrderOfX) {
            std::erase_if(points, [](Point point) { return std::isnan(point.x); });
        }
        if (series.tip) {
            (*series.tip).*way.coordinate = convert((*series.tip).*way.coordinate);
        }
        series.own(std::move(points));
    }
    for (TimeMark& mark : std::span(spec.marks).first(isAcross ? spec.marks.size() : 0)) {
        mark.t = convert(mark.t);
    }
    if (spec.raster) {
        spec.raster = spec.raster->onLogAxis(isAcross ? Qt::Horizontal : Qt::Vertical);
        if (!spec.raster) {
            refuseAxis(axis, FigureLooks::tr("cannot be logarithmic in this chart"));
        }
    }
    if (spec.below && isAcross) {
        auto below = std::make_shared<ChartSpec>(*spec.below);
        switchScale(*below, way);
        spec.below = std::move(below);
    }
    axis.decades = !axis.decades;
    axis.range = axis.atLeast = std::nullopt;
    spec.isToScale = spec.shrinksToScale = false;
}

void rescale(FigureChart& chart, const Direction& way) {
    ChartSpec& spec = chart.spec;
    const ChartAxis& axis = spec.*way.axis;
    Interval& shown = chart.view.*way.range;
    if (!axis.names.isEmpty() ||
        std::ranges::any_of(spec.series, [](const ChartSeries& one) { return !one.bars.empty(); })) {
        refuseAxis(axis, FigureLooks::tr("is one of bars or names, so its scale cannot change"));
    }
    if (!axis.decades && shown.high <= 0) {
        refuseAxis(axis, FigureLooks::tr("shows nothing above 0, so it cannot be logarithmic"));
    }
    switchScale(spec, way);
    if (!axis.decades) {
        shown = {0, tenToThe(std::min(shown.high, 200.0))};
        return;
    }
    // Where the axis reached 0, it now begins with the least of the data, within reason.
    const double top = std::log10(shown.high);
    const double least =
        spec.raster ? top - 3 : std::clamp((naturalView(spec).*way.range).low, top - 12, top - 0.5);
    shown = {shown.low > 0 ? std::log10(shown.low) : least, top};
}

void dressAxis(FigureChart& chart, const Parameters& figure, const Direction& way) {
    ChartAxis& axis = chart.spec.*way.axis;
    if (const std::string& scale = figure.text(way.keys.scale);
        scale != "auto" && (scale == "log") != axis.decades) {
        rescale(chart, way);
    }
    Interval& shown = chart.view.*way.range;
    for (const auto& [key, end] : {std::pair{way.keys.from, &shown.low}, {way.keys.to, &shown.high}}) {
        if (figure.isSet(key)) {
            *end = axis.decades ? logOrGap(figure.number(key)) : figure.number(key);
            chart.spec.shrinksToScale = chart.spec.shrinksToScale || chart.spec.isToScale;
        }
    }
    if (!(shown.length() > std::max(1e-12 * std::max(-shown.low, shown.high), 1e-200))) {
        refuseAxis(axis, axis.decades
                             ? FigureLooks::tr("must end above its beginning, and both must be above 0")
                             : FigureLooks::tr("must end above its beginning"));
    }
    if (const std::string& label = figure.text(way.keys.label); !label.empty()) {
        axis.typedLabel = QString::fromStdString(label);
    }
}

void dressCurves(ChartSpec& spec, const Parameters& figure, double point) {
    namespace own = keys::figure;
    constexpr int shapes = 4;
    const int markers = figure.chosen<int>(own::markers); // the first is automatic, and the last mixed
    int next = 0;
    for (ChartSeries& series : spec.series) {
        series.lineWidth = figure.isSet(own::lineWidth) ? point * figure.number(own::lineWidth) : 0;
        series.markerSize = figure.isSet(own::markerSize) ? point * figure.number(own::markerSize) : 0;
        if (markers > 0 && series.isData && series.bars.empty() && !series.swatch) {
            series.marker = static_cast<Marker>(markers <= shapes ? markers - 1 : next++ % shapes);
        }
    }
    spec.hasGrid = figure.flag(own::grid);
    spec.legend = figure.chosen<LegendPlace>(own::legend);
}

} // namespace

FigureChart dressed(FigureChart chart, const Parameters& figure, double point) {
    checkFigure(figure);
    ChartSpec& spec = chart.spec;
    dressAxis(chart, figure, acrossFigure);
    dressAxis(chart, figure, upFigure);
    dressCurves(spec, figure, point);
    if (spec.below) {
        auto below = std::make_shared<ChartSpec>(*spec.below);
        below->x.typedLabel = spec.x.typedLabel;
        dressCurves(*below, figure, point);
        spec.below = std::move(below);
    }
    if (const std::string& title = figure.text(keys::figure::title); !title.empty()) {
        spec.title = QString::fromStdString(title);
        spec.isTitleTyped = true;
    }
    if (!figure.flag(keys::figure::showTitle)) {
        spec.title.clear();
    }
    return chart;
}

} // namespace bouncelab
