#include "ui/tools/instruments/common/chart_parts.h"

#include "ui/widgets/style/phrase.h"

#include <cmath>

namespace bouncelab {

ChartAxis axisOf(const Quantity& quantity, std::optional<Interval> range) {
    return {translated(quantity.label), QString::fromStdString(quantity.unit), range};
}

Interval padded(Interval range, double share) {
    return {range.low - range.length() * share, range.high + range.length() * share};
}

ChartSeries lineOf(std::vector<Point> points, QColor colour, const QString& name) {
    ChartSeries series{.name = name, .colour = colour};
    series.own(std::move(points));
    return series;
}

ChartSeries guideOf(std::vector<Point> points, QColor colour, const QString& name) {
    ChartSeries series = lineOf(std::move(points), colour, name);
    series.dashes = Qt::DashLine;
    series.isData = false;
    return series;
}

void Band::add(double x, const Exponent& exponent) {
    const auto finite = [](double y) { return std::isfinite(y) ? y : qQNaN(); };
    estimate.push_back({x, finite(exponent.value)});
    upper.push_back({x, finite(exponent.high())});
    lower.push_back({x, finite(exponent.low())});
}

} // namespace bouncelab
