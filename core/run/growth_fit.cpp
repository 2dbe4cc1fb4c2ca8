#include "core/run/growth_fit.h"

#include "core/scenario/scenario.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace bouncelab {
namespace {

// All in decades.
constexpr double saturationMargin = 1.5; ///< Growth bends over this far below the system's size.
constexpr double takeOff = 0.3;          ///< The stretch starts this far above the first distance.
constexpr double leastPowerGrowth = 0.7;
constexpr double leastExponentialGrowth = 2;

struct Line {
    double slope = 0;
    double intercept = 0;
    double scatter = 0; ///< Root mean square of the residuals.
};

template <class Abscissa>
Line leastSquares(std::span<const Point> points, Abscissa abscissa) {
    const auto count = static_cast<double>(points.size());
    Point mean;
    for (const Point p : points) {
        mean = {mean.x + abscissa(p.x) / count, mean.y + p.y / count};
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const Point p : points) {
        const Point d{abscissa(p.x) - mean.x, p.y - mean.y};
        xx += d.x * d.x;
        xy += d.x * d.y;
        yy += d.y * d.y;
    }
    const double slope = xy / xx;
    return {slope, mean.y - slope * mean.x, std::sqrt(std::max(0.0, yy - slope * xy) / count)};
}

/// A line through a random walk that gains a variance σ² over the whole stretch misses its rise by σ·√(6/5).
/// The stretch ends when it has risen far enough, so lucky walks count for more, which is a bias of σ²/rise.
double slopeErrorOf(std::vector<Point> points, GrowthFit::Law law, double slope) {
    constexpr std::size_t steps = 360;
    for (Point& point : points) {
        point.x = law == GrowthFit::Law::Power ? std::log10(point.x) : point.x;
    }
    const double variance =
        steps * variancePerStep(evenlySampled(points, steps), {steps / 4, steps / 6, steps / 12});
    const double length = points.back().x - points.front().x;
    return (std::sqrt(1.2 * variance) + variance / (slope * length) / Exponent::errorsFor95) / length;
}

std::vector<Point> risingStretch(std::span<const Point> divergence, double saturated) {
    std::vector<Point> stretch;
    std::optional<double> first;
    for (const Point p : divergence) {
        if (p.y > saturated) {
            break;
        }
        if (std::isnan(p.y)) {
            continue;
        }
        first = first.value_or(p.y);
        if (!stretch.empty() || p.y > *first + takeOff) {
            stretch.push_back(p);
        }
    }
    return stretch;
}

} // namespace

double GrowthFit::logDistanceAt(double t) const {
    return intercept + slope * (law == Law::Exponential ? t : std::log10(t));
}

double GrowthFit::factorPerSecond() const {
    return std::pow(10.0, slope);
}

Exponent GrowthFit::ratePerSecond() const {
    return {slope * std::numbers::ln10, slopeError * std::numbers::ln10};
}

Box roomToDiverge(const Scenario& scenario, const Box& scene) {
    const double across = scenario.interacts() ? std::sqrt(static_cast<double>(scenario.bodyCount())) : 1;
    return {{0, scene.x.length() / across}, {0, scene.y.length() / across}};
}

std::optional<GrowthFit> fitGrowth(std::span<const Point> divergence, const Box& scene) {
    const double size = std::max(scene.x.length(), scene.y.length());
    const std::vector<Point> stretch = risingStretch(divergence, std::log10(size) - saturationMargin);
    if (stretch.size() < 12) {
        return std::nullopt;
    }
    const Line exponential = leastSquares(stretch, [](double t) { return t; });
    const Line power = leastSquares(stretch, [](double t) { return std::log10(t); });
    // A steep power law can mimic a short exponential; regular motion gives powers near 1 or 2.
    const bool isPower = power.scatter < exponential.scatter && power.slope < 2.5;
    const Line& line = isPower ? power : exponential;
    const auto law = isPower ? GrowthFit::Law::Power : GrowthFit::Law::Exponential;
    const GrowthFit fit{law,
                        {stretch.front().x, stretch.back().x},
                        line.slope,
                        line.intercept,
                        slopeErrorOf(stretch, law, line.slope)};
    const double growth = fit.logDistanceAt(fit.time.high) - fit.logDistanceAt(fit.time.low);
    if (!(growth >= std::max(isPower ? leastPowerGrowth : leastExponentialGrowth, 3 * line.scatter))) {
        return std::nullopt;
    }
    return fit;
}

} // namespace bouncelab
