#include "ui/charts/chart_lines.h"

#include "core/recording/curve.h"
#include "ui/graphics/clipping.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

constexpr double mostColumns = 2000;
constexpr qsizetype mostScreenPoints = 2500; // of a line that doubles back, which cannot be thinned by x
constexpr double narrowestGap = 0.01;        // of the width; every piece of a line costs a series

std::vector<QPolygonF> uncutLines(const ChartSeries& series, const Box& view, double columns) {
    const std::span<const Point> within = pointsWithin(series, view.x);
    const double share = within.empty() ? 1 : (within.back().x - within.front().x) / view.x.length();
    std::vector<Point> points =
        series.inOrderOfX
            ? thinned(within, static_cast<std::size_t>(columns * std::clamp(share, 0.0, 1.0)) + 1)
            : std::vector(within.begin(), within.end());
    if (series.tip && (within.empty() || &within.back() == &series.points.back()) &&
        (!series.inOrderOfX || points.empty() || series.tip->x >= points.back().x)) {
        points.push_back(*series.tip);
    }

    std::vector<QPolygonF> whole(1);
    bool afterGap = false;
    for (const Point point : points) {
        const QPointF unit = inUnitSquare(point, view);
        if (!std::isfinite(unit.x() + unit.y())) {
            afterGap = true;
            continue;
        }
        if (std::exchange(afterGap, false) && !whole.back().isEmpty() &&
            unit.x() - whole.back().back().x() > narrowestGap) {
            whole.emplace_back();
        }
        whole.back() << unit;
    }
    return whole;
}

} // namespace

QPointF inUnitSquare(Point value, const Box& view) {
    return {(value.x - view.x.low) / view.x.length(), (value.y - view.y.low) / view.y.length()};
}

std::vector<QPolygonF> linesForScreen(const ChartSeries& series, const Box& view, double width) {
    std::vector<QPolygonF> lines = uncutLines(series, view, std::clamp(width, 100.0, mostColumns));
    for (QPolygonF& line : lines) {
        const qsizetype skipped =
            series.inOrderOfX ? 0 : std::max<qsizetype>(0, line.size() - mostScreenPoints);
        line = confined(line.mid(skipped), {-0.1, -0.1, 1.2, 1.2});
    }
    return lines;
}

std::vector<QPolygonF> linesForFile(const ChartSeries& series, const Box& view) {
    std::vector<QPolygonF> pieces;
    for (const QPolygonF& line : uncutLines(series, view, mostColumns)) {
        std::ranges::move(piecesInside(line, {0, 0, 1, 1}), std::back_inserter(pieces));
    }
    return pieces;
}

} // namespace bouncelab
