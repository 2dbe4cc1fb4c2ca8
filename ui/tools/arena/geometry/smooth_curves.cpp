#include "ui/tools/arena/geometry/smooth_curves.h"

namespace bouncelab::sketch {
namespace {

/// Both directions point along the curve.
Piece curveBetween(Point from, Point leaving, double lead, Point to, Point arriving, double trail) {
    return {.type = PieceType::Curve, .points = {from, from + leaving * lead, to - arriving * trail, to}};
}

/// `way` mirrored in a chord: how an arc over that chord points at its other end.
Point mirroredIn(Point chord, Point way) {
    return unit(unit(chord) * (2 * dot(way, unit(chord))) - way);
}

/// The stroke at equal steps of its length, however fast the hand moved.
std::vector<Point> evenlySpaced(const std::vector<Point>& stroke, double step) {
    std::vector<Point> points{stroke.front()};
    for (const Point next : stroke) {
        while (norm(next - points.back()) > step) {
            points.push_back(points.back() + unit(next - points.back()) * step);
        }
    }
    if (points.size() > 1 && norm(stroke.back() - points.back()) < step / 2) {
        points.pop_back();
    }
    points.push_back(stroke.back());
    return points;
}

/// Schneider's method: least squares for the lengths of the two handles, Newton steps for where each point
/// lies on the curve, and a split at the worst point if that is not enough.
class StrokeFit {
public:
    StrokeFit(std::vector<Point> points, double tolerance)
        : points_(std::move(points)), tolerance_(tolerance) {}

    [[nodiscard]] std::size_t last() const { return points_.size() - 1; }

    /// Over several points, which evens out the trembling of a hand.
    [[nodiscard]] Point wayAt(std::size_t index) const {
        constexpr std::size_t spread = 5;
        return unit(points_[std::min(index + spread, last())] - points_[index - std::min(index, spread)]);
    }

    void fit(std::size_t from, Point leaving, std::size_t to, Point arriving, Pieces& curves) const {
        constexpr int refinements = 12;
        const std::span points = std::span(points_).subspan(from, to - from + 1);
        std::vector<double> shares(points.size());
        for (std::size_t i = 0; i < shares.size(); ++i) {
            shares[i] = static_cast<double>(i) / static_cast<double>(to - from);
        }
        std::size_t worst = 0;
        for (int round = 0; round < refinements; ++round) {
            const Piece curve = bestCurve(points, shares, leaving, arriving);
            double error = 0;
            for (std::size_t i = 1; i + 1 < points.size(); ++i) {
                const Point miss = curve.at(shares[i]) - points[i];
                if (norm(miss) > error) {
                    error = norm(miss);
                    worst = i;
                }
                const Point pace = (curve.at(shares[i] + 1e-4) - curve.at(shares[i] - 1e-4)) / 2e-4;
                shares[i] = std::clamp(shares[i] - dot(miss, pace) / (dot(pace, pace) + 1e-300), 0.0, 1.0);
            }
            if (error <= tolerance_) {
                curves.push_back(curve);
                return;
            }
        }
        // Not close to an end, which would leave a splinter.
        const std::size_t margin = std::max<std::size_t>(1, (to - from) / 5);
        const std::size_t split = std::clamp(from + worst, from + margin, to - margin);
        fit(from, leaving, split, wayAt(split), curves);
        fit(split, wayAt(split), to, arriving, curves);
    }

private:
    static Piece bestCurve(std::span<const Point> points, const std::vector<double>& shares, Point leaving,
                           Point arriving) {
        const Piece bare = curveBetween(points.front(), leaving, 0, points.back(), arriving, 0);
        Point first; // the columns of the normal equations
        Point second;
        Point wanted;
        double length = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const double s = shares[i];
            const Point u = leaving * (3 * s * (1 - s) * (1 - s));
            const Point v = -arriving * (3 * s * s * (1 - s));
            const Point rest = points[i] - bare.at(s);
            first = first + Point{dot(u, u), dot(u, v)};
            second = second + Point{dot(u, v), dot(v, v)};
            wanted = wanted + Point{dot(u, rest), dot(v, rest)};
            length += norm(points[i] - points[i - 1]);
        }
        double lead = cross(wanted, second) / cross(first, second);
        double trail = cross(first, wanted) / cross(first, second);
        // A very short handle makes a kink, and a very long one a loop.
        if (const Interval sound{length / 30, length}; !sound.contains(lead) || !sound.contains(trail)) {
            lead = trail = length / 3;
        }
        return curveBetween(points.front(), leaving, lead, points.back(), arriving, trail);
    }

    std::vector<Point> points_;
    double tolerance_;
};

} // namespace

Pieces curvesThrough(std::vector<Point> points, const Snapper& snapper) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2) {
        return {};
    }
    const std::size_t last = points.size() - 1;
    const auto chord = [&](std::size_t index) { return points[index + 1] - points[index]; };
    std::vector<Point> ways(points.size(), unit(chord(0)));
    for (std::size_t i = 1; i < last; ++i) {
        ways[i] = unit(unit(chord(i - 1)) + unit(chord(i)));
    }
    if (points.front() == points.back()) {
        ways[0] = ways[last] = unit(unit(chord(last - 1)) + unit(chord(0)));
    } else {
        ways[0] = snapper.alignedAt(points[0], mirroredIn(chord(0), ways[1]));
        ways[last] = -snapper.alignedAt(points[last], -mirroredIn(chord(last - 1), ways[last - 1]));
    }
    Pieces curves;
    for (std::size_t i = 0; i < last; ++i) {
        // With this length of handle, points of a circle give nearly that circle.
        const double bend = std::max(0.0, dot(unit(chord(i)), ways[i] + ways[i + 1]) / 2);
        const double handle = 2 * norm(chord(i)) / (3 * (1 + bend));
        curves.push_back(curveBetween(points[i], ways[i], handle, points[i + 1], ways[i + 1], handle));
    }
    return curves;
}

Pieces curvesAlong(const std::vector<Point>& stroke, double tolerance, const Snapper& snapper) {
    double length = 0;
    for (std::size_t i = 1; i < stroke.size(); ++i) {
        length += norm(stroke[i] - stroke[i - 1]);
    }
    if (length <= 2 * tolerance) {
        return {};
    }
    constexpr double mostPoints = 5000; // a stroke may span a change of zoom
    const StrokeFit fit(evenlySpaced(stroke, std::max(tolerance, length / mostPoints)), tolerance);
    Point leaving = snapper.alignedAt(stroke.front(), fit.wayAt(0));
    Point arriving = -snapper.alignedAt(stroke.back(), -fit.wayAt(fit.last()));
    if (stroke.front() == stroke.back()) {
        leaving = arriving = unit(leaving + arriving);
    }
    Pieces curves;
    fit.fit(0, leaving, fit.last(), arriving, curves);
    return curves;
}

} // namespace bouncelab::sketch
