#include "core/run/curve.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {

std::vector<Point> thinned(std::span<const Point> points, std::size_t buckets) {
    if (points.size() <= 2 * buckets + 2) {
        return {points.begin(), points.end()};
    }
    const double width = (points.back().x - points.front().x) / static_cast<double>(buckets);
    const std::size_t last = points.size() - 1;
    std::vector<Point> kept{points.front()};
    std::size_t next = 1;
    for (std::size_t bucket = 1; bucket <= buckets; ++bucket) {
        const double edge = points.front().x + width * static_cast<double>(bucket);
        std::size_t low = 0; // 0 stands for none, since the first point is kept anyway
        std::size_t high = 0;
        std::size_t gap = 0;
        for (; next < last && (bucket == buckets || points[next].x <= edge); ++next) {
            const double y = points[next].y;
            if (std::isnan(y)) {
                gap = next;
                continue;
            }
            low = low == 0 || y < points[low].y ? next : low;
            high = high == 0 || y > points[high].y ? next : high;
        }
        std::array chosen{low, high == low ? 0 : high, gap};
        std::ranges::sort(chosen);
        for (const std::size_t index : chosen) {
            if (index != 0) {
                kept.push_back(points[index]);
            }
        }
    }
    kept.push_back(points.back());
    return kept;
}

void Curve::add(Point point) {
    if (!points_.empty() &&
        (point == points_.back() || (std::isnan(point.y) && std::isnan(points_.back().y)))) {
        return;
    }
    if (points_.size() == capacity) {
        const std::span<const Point> all = points_;
        const std::vector<Point> old = thinned(all.first(capacity - capacity / 4), capacity / 8);
        const auto end = std::ranges::copy(old, points_.begin()).out;
        points_.erase(end, points_.end() - capacity / 4);
    }
    points_.push_back(point);
}

void Curve::add(std::span<const Point> points) {
    for (const Point point : points) {
        add(point);
    }
}

} // namespace bouncelab
