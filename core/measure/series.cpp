#include "core/measure/series.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace bouncelab {

double sumOfSquares(const Values& values) {
    double sum = 0;
    for (const double value : values) {
        sum += value * value;
    }
    return sum;
}

double quantileOfSizes(Values values, double share) {
    if (values.empty()) {
        return 0;
    }
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place, {}, [](double value) { return std::abs(value); });
    return std::abs(*place);
}

Points within(Points points, Interval x) {
    if (!(x.low <= x.high)) {
        return {};
    }
    return {std::ranges::lower_bound(points, x.low, {}, &Point::x),
            std::ranges::upper_bound(points, x.high, {}, &Point::x)};
}

std::vector<Point> spread(Points points, std::size_t most) {
    std::vector<Point> some(std::min(points.size(), most));
    for (std::size_t i = 0; i < some.size(); ++i) {
        some[i] = points[i * points.size() / some.size()];
    }
    return some;
}

std::vector<Point> despiked(Points points, std::size_t neighbours) {
    std::vector<Point> smooth(points.begin(), points.end());
    Values near(std::min(2 * neighbours + 1, points.size()));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t first = std::min(i - std::min(i, neighbours), points.size() - near.size());
        std::ranges::transform(points.subspan(first, near.size()), near.begin(), &Point::y);
        std::ranges::nth_element(near, near.begin() + std::ssize(near) / 2);
        smooth[i].y = near[near.size() / 2];
    }
    return smooth;
}

std::vector<Point> shifted(Points points, double origin) {
    std::vector<Point> moved(points.size());
    std::ranges::transform(points, moved.begin(), [origin](Point p) { return Point{p.x - origin, p.y}; });
    return moved;
}

double usualStep(Points points, double share) {
    Values steps(points.size() - 1);
    std::ranges::transform(points.subspan(1), points, steps.begin(), std::minus(), &Point::x, &Point::x);
    return quantileOfSizes(std::move(steps), share);
}

double crossing(Points points, std::size_t index, double level) {
    const Point a = points[index - 1];
    const Point b = points[index];
    return a.y == b.y ? b.x : std::lerp(a.x, b.x, std::clamp((level - a.y) / (b.y - a.y), 0.0, 1.0));
}

} // namespace bouncelab
