#include "ui/measure/measure_charts.h"

#include "ui/graphics/ticks.h"
#include "ui/style/theme.h"

#include <QCoreApplication>

namespace bouncelab {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(MeasureCharts)
};

ChartAxis timeAxis() {
    return {.label = Words::tr("Time"), .unit = Words::tr("s")};
}

ChartAxis heightAxis() {
    return {.label = Words::tr("Height"), .unit = Words::tr("m")};
}

/// Dots for the points that were used, and fainter ones for any that were not.
std::vector<ChartSeries> dotsOf(const FitResult& fit, const QString& name, double (*y)(const FittedPoint&)) {
    QColor faint = theme::faintText;
    faint.setAlpha(130); // so that it differs in print too
    std::vector<ChartSeries> all;
    for (const bool used : {true, false}) {
        std::vector<Point> points;
        for (const FittedPoint& point : fit.points) {
            if (point.used == used) {
                points.push_back({point.time, y(point)});
            }
        }
        if (!points.empty()) {
            all.push_back({.name = used ? name : Words::tr("Left out"),
                           .colour = used ? theme::vermilion : faint,
                           .dots = true});
            all.back().own(std::move(points));
        }
    }
    return all;
}

} // namespace

ChartSeries measuredSeries(const Readings& readings, Point origin) {
    const bool impacts = readings.model() == "impacts";
    std::vector<Point> points = readings.points;
    for (Point& point : points) {
        point = {point.x - origin.x, impacts ? 0 : point.y - origin.y};
    }
    ChartSeries series{.name = impacts ? Words::tr("Measured impacts") : Words::tr("Measured"),
                       .colour = theme::vermilion,
                       .dots = true};
    series.own(std::move(points));
    return series;
}

void addMeasurement(ChartSpec& spec, const Scenario& scenario) {
    if (spec.series.front().name.isEmpty()) {
        spec.series.front().name = Words::tr("Simulation");
    }
    spec.series.push_back(
        measuredSeries(scenario.measurement->readings,
                       {scenario.fit.number("time_origin"), scenario.fit.number("height_origin")}));
    const std::span<const Point> points = spec.series.back().points;
    spec.x.range = {std::min(0.0, points.front().x),
                    points.back().x > 0 ? 1.03 * points.back().x : spec.x.range->length()};
}

ChartSpec readingsChart(const Readings& readings) {
    return {.x = timeAxis(), .y = heightAxis(), .series = {measuredSeries(readings)}};
}

ChartSpec fitChart(const FitResult& fit, const QString& name) {
    const auto measured = fit.model == "impacts" ? +[](const FittedPoint&) { return 0.0; }
                                                 : +[](const FittedPoint& point) { return point.measured; };
    ChartSpec spec{.title = Words::tr("%1 — Fit").arg(name.left(200)),
                   .x = timeAxis(),
                   .y = heightAxis(),
                   .series = dotsOf(fit, Words::tr("Measured"), measured)};
    spec.series.push_back({.name = Words::tr("Fit"), .colour = theme::blue});
    spec.series.back().own(fit.curve);
    return spec;
}

ChartSpec residualChart(const FitResult& fit, const QString& name) {
    const QString unit = fit.model == "impacts" ? Words::tr("ms") : Words::tr("mm");
    ChartSpec spec{.title = Words::tr("%1 — Residuals").arg(name.left(200)),
                   .x = timeAxis(),
                   .y = {.label = Words::tr("Residual"), .unit = unit},
                   .series = dotsOf(fit, Words::tr("Residual"), [](const FittedPoint& point) {
                       return 1000 * (point.measured - point.fitted);
                   })};
    // Outliers would squeeze the other points into a line, so the axis stops short of the far ones.
    if (const double reach = 1000 * fit.scatter; reach > 0 && spec.series.size() > 1) {
        const Interval all = naturalView(spec).y;
        spec.y.range = {std::min(std::max(all.low, -12 * reach), -reach),
                        std::max(std::min(all.high, 12 * reach), reach)};
    }
    if (spec.series.size() == 1) {
        spec.series.front().name.clear(); // no legend is needed
    }
    spec.series.push_back({.colour = theme::faintText, .isData = false});
    spec.series.back().own({{fit.points.front().time, 0}, {fit.points.back().time, 0}});
    return spec;
}

} // namespace bouncelab
