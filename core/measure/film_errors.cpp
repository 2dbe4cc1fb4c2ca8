#include "core/measure/film_errors.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// How the curve changes at each point as one value changes by `size`.
Eigen::VectorXd responseTo(const FloorFit& best, std::size_t index, double size, Points points) {
    constexpr double step = 1e-5;
    Values shifted = best.fit.values;
    shifted[index] += step * size;
    const Values before = best.family.residuals(best.fit.values, points);
    const Values after = best.family.residuals(shifted, points);
    return (Eigen::VectorXd::Map(before.data(), std::ssize(before)) -
            Eigen::VectorXd::Map(after.data(), std::ssize(after))) /
           step;
}

/// Of the points' errors: noise, a slow wander of the centre, and the effects that were not fitted.
Eigen::MatrixXd covarianceOfTrack(const FloorFit& best, Points points, double noise, double diameter) {
    const double fall = best.path.fallTime();
    const double height = best.path.height;
    const double wander = std::hypot(best.fit.scatter / 2, 0.01 * diameter);
    Eigen::MatrixXd covariance = Eigen::MatrixXd::NullaryExpr(
        std::ssize(points), std::ssize(points), [&](Eigen::Index i, Eigen::Index j) {
            return (i == j ? noise * noise : 0) +
                   wander * wander * std::exp(-std::abs(points[i].x - points[j].x) / (fall / 2));
        });
    // As large as they usually are, where a phone films a ball from across a room.
    for (const auto& [index, usual] : {std::pair{BouncePath::Tilt, 0.08 / height},
                                       {BouncePath::Drift, 0.003 * height / fall},
                                       {BouncePath::Recession, 0.005 / fall},
                                       {BouncePath::Drag, 0.03 / height}}) {
        if (best.family.scales[index] == 0) {
            const Eigen::VectorXd response = responseTo(best, index, usual, points);
            covariance += response * response.transpose();
        }
    }
    return covariance;
}

} // namespace

void widenForFilm(FloorFit& best, Points points, double diameter) {
    constexpr std::size_t mostWeighed = 300;
    std::vector<Point> used;
    for (std::size_t i = 0; i < best.fit.used.size(); ++i) {
        if (best.fit.used[i]) {
            used.push_back(points.last(best.fit.used.size())[i]);
        }
    }
    const std::vector<Point> some = spread(used, mostWeighed);
    const double noise = std::max(best.fit.scatter, 1e-5 * best.family.size) *
                         std::sqrt(static_cast<double>(some.size()) / static_cast<double>(used.size()));
    std::vector<std::size_t> free;
    for (std::size_t index = 0; index < best.family.scales.size(); ++index) {
        if (best.family.scales[index] != 0 && errorOf(best.fit, index)) {
            free.push_back(index);
        }
    }
    Eigen::MatrixXd responses(std::ssize(some), std::ssize(free));
    for (Eigen::Index i = 0; i < responses.cols(); ++i) {
        responses.col(i) = responseTo(best, free[i], best.family.scales[free[i]], some);
    }

    // Generalised least squares would shift the values, and be this sure of them. Both count as errors.
    const Eigen::MatrixXd weighted = covarianceOfTrack(best, some, noise, diameter).ldlt().solve(responses);
    const Eigen::MatrixXd own = (responses.transpose() * weighted)
                                    .ldlt()
                                    .solve(Eigen::MatrixXd::Identity(responses.cols(), responses.cols()));
    const Values residuals = best.family.residuals(best.fit.values, some);
    const Eigen::VectorXd shifts =
        own * (weighted.transpose() * Eigen::VectorXd::Map(residuals.data(), std::ssize(residuals)));
    const Eigen::MatrixXd total = own + shifts * shifts.transpose();
    for (Eigen::Index i = 0; i < total.rows() && total.allFinite(); ++i) {
        for (Eigen::Index j = 0; j < total.cols(); ++j) {
            double& entry = best.fit.covariance[free[i]][free[j]];
            const double wider = total(i, j) * best.family.scales[free[i]] * best.family.scales[free[j]];
            entry = i == j ? std::max(entry, wider) : wider;
        }
    }
    if (best.uneven) { // the bounces' spread does not show what they share
        const double shared = errorOf(best.fit, BouncePath::Own).value_or(0);
        best.uneven->restitutionError = std::max(best.uneven->restitutionError, shared);
    }
    for (std::size_t i = 0; i < best.path.own.size() && i < best.bounces.size(); ++i) {
        best.bounces[i].error = errorOf(best.fit, BouncePath::Own + i);
    }
}

} // namespace bouncelab
