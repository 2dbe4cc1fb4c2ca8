#include "core/systems/bowl/bowl_stage.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::bowl {

Box BowlStage::bounds() const {
    const double top = std::min(setup_.ceiling, 1.1 * std::max(setup_.depth, setup_.reach()));
    return {{-setup_.radius, setup_.radius}, {0, top}};
}

std::vector<Point> BowlStage::halfCurve(double side, const Box& visible) const {
    std::vector<Point> points{{0, 0}};
    const double tolerance = std::max(visible.x.length(), visible.y.length()) / 20'000;
    // The parameter runs from 0 to 1. On an ellipse it is the tangent of half the angle from the bottom.
    const auto at = [&](double s) -> Point {
        const double u = setup_.isRound() ? 2 * s / (1 + s * s) : s;
        return {side * setup_.radius * u, setup_.depth * (setup_.isRound() ? u * s : s * s)};
    };
    // Both coordinates are monotonic, so an arc stays within the box of its ends.
    const auto refine = [&](const auto& self, double from, double to) -> void {
        const double half = (from + to) / 2;
        const Point a = at(from);
        const Point b = at(to);
        const Point m = at(half);
        const bool seen = std::max(a.x, b.x) >= visible.x.low && std::min(a.x, b.x) <= visible.x.high &&
                          b.y >= visible.y.low && a.y <= visible.y.high;
        const double chord = std::hypot(b.x - a.x, b.y - a.y);
        const double sag = std::abs((m.x - a.x) * (b.y - a.y) - (m.y - a.y) * (b.x - a.x)) / chord;
        const bool coarse = sag > tolerance || chord > 20'000 * tolerance;
        if (to - from > 1.0 / 16 ||
            (seen && coarse && tolerance > 0 && to - from > 1e-15 && points.size() < 2000)) {
            self(self, from, half);
            self(self, half, to);
        } else {
            points.push_back(b);
        }
    };
    if (setup_.shape != Shape::Wedge) {
        refine(refine, 0, 1);
        return points;
    }
    // Ends near the view keep a straight face accurate at any zoom.
    for (const double level : {visible.y.low, visible.y.high}) {
        if (level > 0 && level < setup_.depth) {
            points.push_back({side * setup_.halfWidthAt(level), level});
        }
    }
    points.push_back({side * setup_.radius, setup_.depth});
    return points;
}

Drawing BowlStage::draw(const Snapshot& /*world*/, const StageOptions& options) const {
    const Box visible = options.visible.x.length() > 0 ? options.visible : bounds();
    const std::vector<Point> left = halfCurve(-1, visible);
    const std::vector<Point> right = halfCurve(1, visible);

    std::vector<Point> outline{{-setup_.radius, setup_.ceiling}};
    outline.insert(outline.end(), left.rbegin(), left.rend());
    outline.insert(outline.end(), right.begin() + 1, right.end());
    outline.push_back({setup_.radius, setup_.ceiling});
    outline.push_back(outline.front());
    return {Path{outline, Ink::Interior}, Path{outline, Ink::Surface}};
}

} // namespace bouncelab::bowl
