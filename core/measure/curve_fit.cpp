#include "core/measure/curve_fit.h"

#include "core/math/statistics.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr double roughShare = 0.03;    // of the size: how closely a first guess is expected to fit
constexpr double outlierSigmas = 4.5;  // Gaussian noise passes this once in 150,000 points
constexpr double leastOutlier = 0.005; // of the size
constexpr double sigmaPerMedian = 1.4826;

/// With a `softness`, the squares sum to Cauchy's loss, in which residuals far beyond it count for little.
LeastSquares problemOf(const CurveFamily& family, Points points, double softness) {
    const auto residuals = [&family, points, softness](const Values& values, std::span<double> out) {
        std::ranges::transform(family.residuals(values, points), out.begin(), [&](double r) {
            return softness > 0 ? std::copysign(std::sqrt(std::log1p(r * r / (softness * softness))), r)
                                : r / family.size;
        });
    };
    return {residuals, points.size(), family.scales};
}

double neighbourCorrelation(const Values& residuals) {
    double sum = 0;
    for (std::size_t i = 1; i < residuals.size(); ++i) {
        sum += residuals[i] * residuals[i - 1];
    }
    const double correlation = sum / sumOfSquares(residuals);
    return correlation * std::sqrt(static_cast<double>(residuals.size())) > 3 ? correlation : 0;
}

} // namespace

double CurveFamily::freeCount() const {
    return static_cast<double>(std::ranges::count_if(scales, [](double scale) { return scale != 0; }));
}

Values CurveFamily::residuals(const Values& values, Points points) const {
    Values result(points.size());
    evaluate(values, points, result);
    const double far = 1e6 * size;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double residual = points[i].y - result[i];
        result[i] = std::abs(residual) < far ? residual : far;
    }
    return result;
}

double CurveFamily::misfit(const Values& values, Points points) const {
    double sum = 0;
    for (const double residual : residuals(values, points)) {
        const double ratio = residual / (roughShare * size);
        sum += std::log1p(ratio * ratio);
    }
    return sum / static_cast<double>(std::max<std::size_t>(points.size(), 1));
}

Values CurveFamily::follow(Values values, Points points, Interval first) const {
    constexpr int mostStretches = 16;
    Interval stretch = first;
    for (int i = 0; i < mostStretches; ++i) {
        const std::vector<Point> some = spread(within(points, stretch), 400);
        values = minimise(problemOf(*this, some, roughShare * size), values, 15);
        if (points.empty() || !(stretch.high < points.back().x)) {
            break;
        }
        stretch.high += stretch.length();
    }
    return values;
}

CurveFit fitCurve(const CurveFamily& family, Values start, Points points, Interval moving) {
    const double freeCount = family.freeCount();
    const auto freedom = [&](Points some) {
        return std::max(static_cast<double>(some.size()) - freeCount, 1.0);
    };
    CurveFit fit{.values = std::move(start)};
    const auto robustNoise = [&] {
        const Points active = within(points, moving);
        return sigmaPerMedian *
               std::max(quantileOfSizes(family.residuals(fit.values, points), 0.5),
                        quantileOfSizes(family.residuals(fit.values, active), 0.5)) *
               std::sqrt(static_cast<double>(active.size() + 1) / freedom(active));
    };
    const double least = leastOutlier * family.size;
    fit.values = minimise(problemOf(family, points, std::max(3 * robustNoise(), least)), fit.values, 30);
    fit.scatter = robustNoise();

    std::vector<Point> kept;
    for (int round = 0; round < 5; ++round) {
        const Values residuals = family.residuals(fit.values, points);
        std::vector<bool> used(points.size());
        kept.clear();
        for (std::size_t i = 0; i < points.size(); ++i) {
            used[i] = std::abs(residuals[i]) <= outlierDistance(family, fit);
            if (used[i]) {
                kept.push_back(points[i]);
            }
        }
        if (used == fit.used) {
            break;
        }
        fit.used = std::move(used);
        fit.values = minimise(problemOf(family, kept, 0), fit.values, 60);
        const Points active = within(kept, moving);
        const double overall = std::sqrt(sumOfSquares(family.residuals(fit.values, kept)) / freedom(kept));
        const double inMotion =
            std::sqrt(sumOfSquares(family.residuals(fit.values, active)) / freedom(active));
        fit.scatter = inMotion > 1.3 * overall ? inMotion : overall;
    }

    const Points active = within(kept, moving);
    fit.correlation = neighbourCorrelation(family.residuals(fit.values, active));
    fit.outlierShare =
        1 - static_cast<double>(active.size() + 1) / static_cast<double>(within(points, moving).size() + 1);
    // Residuals that follow each other hold less information: n of them count as n(1 − ρ)/(1 + ρ).
    fit.noise = fit.scatter * std::sqrt((1 + fit.correlation) / (1 - fit.correlation));
    fit.freedom =
        std::max(freedom(kept) * (1 - fit.correlation) / (1 + fit.correlation), std::min(freedom(kept), 5.0));
    fit.covariance = covarianceAt(problemOf(family, kept, 0), fit.values);
    scaleCovariance(fit, fit.noise / family.size);
    return fit;
}

double outlierDistance(const CurveFamily& family, const CurveFit& fit) {
    return std::max(outlierSigmas * fit.scatter, leastOutlier * family.size);
}

void scaleCovariance(CurveFit& fit, double noise) {
    const double variance = std::pow(noise * studentWidening(fit.freedom), 2);
    for (Values& row : fit.covariance) {
        for (double& entry : row) {
            entry *= std::isfinite(entry) ? variance : 1;
        }
    }
}

std::optional<double> errorOf(const CurveFit& fit, std::size_t index) {
    const double variance = fit.covariance[index][index];
    return variance > 0 && std::isfinite(variance) ? std::optional(std::sqrt(variance)) : std::nullopt;
}

double chanceOfZero(const CurveFit& fit, std::size_t index) {
    return chanceOfErrors(fit.values[index] / errorOf(fit, index).value_or(HUGE_VAL), fit.freedom);
}

} // namespace bouncelab
