#include "ui/views/charts/chart_spec.h"

#include "core/scenario/aid_keys.h"
#include "ui/widgets/drawing/ticks.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace bouncelab {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

void include(Interval& range, double value) {
    if (std::isfinite(value)) {
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
}

/// Widens a range to round values, so that a live chart's axes seldom change.
Interval rounded(Interval range, const ChartAxis& axis) {
    // Rounding can leave a given range no length, as it does a tiny duration late in a run.
    if (axis.range && axis.range->length() > 0 && std::isfinite(axis.range->length())) {
        return *axis.range;
    }
    if (range.low > range.high) {
        return {0, 1};
    }
    const double size = std::max(std::abs(range.low), std::abs(range.high));
    if (!(range.length() > size * 1e-12) || size < 1e-290) {
        const double half = size < 1e-290 ? 1 : size / 10;
        range = {range.low - half, range.high + half};
    }
    const double step = std::max(roundStep(range.length() / 12), axis.decades ? 1.0 : 0.0);
    // The margin keeps a curve off the frame; a range that ends on 0 (a floor) gets just a sliver beyond it.
    const double margin = range.length() / 100;
    return {std::abs(range.low) < margin / 100 ? -step / 4 : std::floor((range.low - margin) / step) * step,
            std::ceil((range.high + margin) / step) * step};
}

std::string header(const QString& name, const ChartAxis& axis) {
    return (axis.decades ? QStringLiteral("log10 of %1").arg(withUnit(name, axis.unit))
                         : withUnit(name, axis.unit))
        .toStdString();
}

} // namespace

std::span<const Point> pointsWithin(const ChartSeries& series, Interval x) {
    if (!series.inOrderOfX) {
        return series.points;
    }
    const auto first = std::ranges::lower_bound(series.points, x.low, {}, &Point::x);
    const auto last = std::ranges::upper_bound(series.points, x.high, {}, &Point::x);
    return {first == series.points.begin() ? first : first - 1,
            last == series.points.end() ? last : last + 1};
}

ChartSpec detached(ChartSpec spec) {
    for (ChartSeries& series : spec.series) {
        series.own({series.points.begin(), series.points.end()});
    }
    if (spec.below) {
        spec.below = std::make_shared<const ChartSpec>(detached(*spec.below));
    }
    return spec;
}

void hideCurves(ChartSpec& spec, const Parameters& view) {
    const std::vector<std::string> hidden = hiddenCurvesOf(view, spec.name);
    for (ChartSeries& series : spec.series) {
        // A lone series has no legend, in which it could be brought back.
        series.isHidden = spec.series.size() > 1 && !series.name.isEmpty() &&
                          std::ranges::count(hidden, series.name.simplified().toStdString()) > 0;
    }
}

bool isOverTime(const ChartSpec& spec) {
    return std::ranges::count(spec.marks, TimeMark::Kind::Present, &TimeMark::kind) > 0;
}

Box naturalView(const ChartSpec& spec) {
    constexpr Interval nothing{infinity, -infinity};
    Box data{spec.x.atLeast.value_or(nothing), spec.y.atLeast.value_or(nothing)};
    for (const ChartSeries& series : spec.series) {
        if (!series.isData || series.isHidden) {
            continue;
        }
        for (const Point point : pointsWithin(series, spec.x.range.value_or(Interval{-infinity, infinity}))) {
            include(data.x, point.x);
            include(data.y, point.y);
        }
        if (series.tip) {
            include(data.x, series.tip->x);
            include(data.y, series.tip->y);
        }
    }
    return {rounded(data.x, spec.x), rounded(data.y, spec.y)};
}

DataTable tableOf(const ChartSpec& spec) {
    if (spec.table) {
        return spec.table();
    }
    DataTable table;
    std::optional<std::vector<double>> sharedX;
    for (const ChartSeries& series : spec.series) {
        if (!series.isData) {
            continue;
        }
        std::vector<double> x;
        std::vector<double> y;
        for (const Point point : series.points) {
            x.push_back(point.x);
            y.push_back(point.y);
        }
        if (x != sharedX) {
            table.headers.push_back(header(spec.x.label, spec.x));
            table.columns.push_back(x);
            sharedX = std::move(x);
        }
        const bool plain = series.name.isEmpty() || series.name == spec.y.label;
        table.headers.push_back(
            header(plain ? spec.y.label : spec.y.label + QStringLiteral(": ") + series.name, spec.y));
        table.columns.push_back(std::move(y));
    }
    return table;
}

} // namespace bouncelab
