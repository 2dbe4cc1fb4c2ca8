#include "ui/views/charts/chart_lines.h"

#include "core/run/curve.h"
#include "ui/widgets/drawing/clipping.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

constexpr qsizetype mostScreenPoints = 2500; // of a line that doubles back, which cannot be thinned by x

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
    for (const Point point : points) {
        if (const QPointF unit = inUnitSquare(point, view); std::isfinite(unit.x() + unit.y())) {
            whole.back() << unit;
        } else if (!whole.back().isEmpty()) {
            whole.emplace_back();
        }
    }
    return whole;
}

std::vector<QPolygonF> cutAtTheFrame(std::vector<QPolygonF> lines) {
    std::vector<QPolygonF> pieces;
    for (QPolygonF& line : lines) {
        if (line.size() == 1) { // a lone value between gaps shows as a dot
            line << line.front() + QPointF(1e-6, 0);
        }
        std::ranges::move(piecesInside(line, {0, 0, 1, 1}), std::back_inserter(pieces));
    }
    return pieces;
}

} // namespace

QPointF inUnitSquare(Point value, const Box& view) {
    return {(value.x - view.x.low) / view.x.length(), (value.y - view.y.low) / view.y.length()};
}

std::vector<QPolygonF> linesForScreen(const ChartSeries& series, const Box& view, double width) {
    std::vector<QPolygonF> lines = uncutLines(series, view, std::max(2 * width, 100.0));
    for (QPolygonF& line : lines) {
        const qsizetype skipped =
            series.inOrderOfX ? 0 : std::max<qsizetype>(0, line.size() - mostScreenPoints);
        line = line.mid(skipped);
    }
    return cutAtTheFrame(std::move(lines));
}

std::vector<QPolygonF> linesForFile(const ChartSeries& series, const Box& view, double width) {
    return cutAtTheFrame(uncutLines(series, view, std::max(4 * width, 2000.0)));
}

} // namespace bouncelab
