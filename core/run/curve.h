#pragma once

#include "core/math/geometry.h"

#include <cstddef>
#include <span>
#include <vector>

namespace bouncelab {

/// Of points in order of x, keeps the first, the last, and the lowest and highest in each of `buckets`
/// equal stretches of x. Peaks and cusps survive, and so do gaps (NaN).
std::vector<Point> thinned(std::span<const Point> points, std::size_t buckets);

/// A value against time, in bounded memory. NaN marks a gap.
/// When it is full, all but the latest quarter is thinned.
class Curve {
public:
    static constexpr std::size_t capacity = std::size_t{1} << 17U;

    void add(Point point);
    void add(std::span<const Point> points);

    [[nodiscard]] std::span<const Point> points() const { return points_; }

private:
    std::vector<Point> points_;
};

} // namespace bouncelab
