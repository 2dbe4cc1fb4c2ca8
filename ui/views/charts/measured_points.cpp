#include "ui/views/charts/measured_points.h"

#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <algorithm>

namespace bouncelab {
namespace {

struct MeasuredPoints {
    Q_DECLARE_TR_FUNCTIONS(MeasuredPoints)
};

} // namespace

ChartSeries measuredSeries(const Readings& readings, Point origin, Point scale) {
    const bool impacts = readings.model() == "impacts";
    std::vector<Point> points = readings.points;
    for (Point& point : points) {
        point = {(point.x - origin.x) * scale.x, impacts ? 0 : (point.y - origin.y) * scale.y};
    }
    ChartSeries series{.name =
                           impacts ? MeasuredPoints::tr("Measured impacts") : MeasuredPoints::tr("Measured"),
                       .colour = theme::vermilion,
                       .dots = true};
    series.own(std::move(points));
    return series;
}

void addMeasurement(ChartSpec& spec, const Scenario& scenario) {
    const Readings& readings = measurementOf(scenario)->readings;
    const Point scale{scenario.fit.number(keys::fit::timeScale), scenario.fit.number(keys::fit::heightScale)};
    const bool lacking =
        !readings.missingScale.empty() || !readings.missingClock.empty() || readings.acceleration;
    // A table kept by hand has no clock to line it up by.
    if (!scenario.fit.flag(keys::fit::linedUp) || isKeptByHand(readings.model()) || readings.points.empty() ||
        (lacking && scale == Point{1, 1})) {
        return;
    }
    if (spec.series.front().name.isEmpty()) {
        spec.series.front().name = MeasuredPoints::tr("Simulation");
    }
    spec.series.push_back(measuredSeries(
        readings, {scenario.fit.number(keys::fit::timeOrigin), scenario.fit.number(keys::fit::heightOrigin)},
        scale));
    if (readings.acceleration) {
        spec.series.back().name = MeasuredPoints::tr("Measured acceleration, scaled");
    }
    const std::span<const Point> points = spec.series.back().points;
    spec.x.range = {std::min(0.0, points.front().x),
                    points.back().x > 0 ? 1.03 * points.back().x : spec.x.range->length()};
}

} // namespace bouncelab
