#include "core/systems/paddle/slack_tether.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::paddle {
namespace {

/// The hanging part: the curve (a·w, a·cosh w) for w from `first` to `last`.
struct Catenary {
    double a = 0;
    double first = 0;
    double last = 0;

    [[nodiscard]] double span() const { return a * (last - first); }
    [[nodiscard]] double length() const {
        return 2 * a * std::cosh((last + first) / 2) * std::sinh((last - first) / 2);
    }
    [[nodiscard]] double riseTo(double w) const {
        return 2 * a * std::sinh((w + first) / 2) * std::sinh((w - first) / 2);
    }
};

/// It leaves the surface level if there is room for that, and otherwise at a slope, from the anchor.
Catenary catenaryTo(double across, double up, double a) {
    if (const Catenary level{a, 0, std::acosh(1 + up / a)}; level.span() <= across) {
        return level;
    }
    const double half = across / (2 * a);
    const double middle = std::asinh(up / (2 * a * std::sinh(half)));
    return {a, middle - half, middle + half};
}

} // namespace

std::vector<Point> slackTether(Point anchor, Point end, double length) {
    const double across = std::abs(end.x - anchor.x);
    const double up = end.y - anchor.y;
    const double side = end.x < anchor.x ? -1 : 1;
    if (const double spare = length - across - up; spare >= 0) {
        // It hangs straight down, and what is left over lies doubled on the surface.
        return {anchor, {end.x + side * spare / 2, anchor.y}, {end.x, anchor.y}, end};
    }

    // The whole length falls from across + up to the straight distance as a grows.
    Interval range{1e-15 * length, 1e6 * length};
    Catenary curve;
    for (int halving = 0; halving < 48; ++halving) {
        curve = catenaryTo(across, up, std::sqrt(range.low * range.high));
        (across - curve.span() + curve.length() > length ? range.low : range.high) = curve.a;
    }

    constexpr int pieces = 64;
    const double lying = std::max(across - curve.span(), 0.0);
    std::vector<Point> points{anchor};
    for (int piece = 0; piece < pieces; ++piece) {
        const double w = std::lerp(curve.first, curve.last, static_cast<double>(piece) / pieces);
        points.push_back(
            {anchor.x + side * (lying + curve.a * (w - curve.first)), anchor.y + curve.riseTo(w)});
    }
    points.push_back(end);
    return points;
}

} // namespace bouncelab::paddle
