#include "ui/tools/instruments/common/chart_parts.h"

#include "core/scenario/record_paths.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <cmath>

namespace bouncelab {

ChartAxis axisOf(const Quantity& quantity, std::optional<Interval> range) {
    return {translated(quantity.label), QString::fromStdString(quantity.unit), range};
}

Interval padded(Interval range, double share) {
    return {range.low - range.length() * share, range.high + range.length() * share};
}

ChartAxis axisOf(const Varied& varied, const Scenario& scenario) {
    return {QString::fromStdString(namedLabelOf(scenario.parameters, varied.key())),
            QString::fromStdString(varied.parameter->unit), padded(varied.span())};
}

std::optional<double> playedValue(const Varied& varied, const Parameters* playing) {
    const bool hasIt = playing != nullptr && (playing->find(playing->ownerOf(varied.key())) != nullptr ||
                                              recordAt(*playing, varied.key()) != nullptr);
    return hasIt ? std::optional(playing->number(varied.key())) : std::nullopt;
}

void markPlaying(ChartSpec& spec, const Varied& varied, const Parameters* playing) {
    if (const std::optional<double> value = playedValue(varied, playing)) {
        const Interval heights = naturalView(spec).y;
        ChartSeries& line =
            spec.series.emplace_back(guideOf({{*value, heights.low}, {*value, heights.high}}, theme::orange));
        line.inOrderOfX = false;
        line.isCursor = true;
    }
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
