#pragma once

#include "core/measure/series.h"

#include <functional>

namespace bouncelab {

/// A sum of squares to be made small.
struct LeastSquares {
    /// Writes `count` finite residuals.
    std::function<void(const Values& values, std::span<double> residuals)> residuals;
    std::size_t count = 0;
    /// A typical change of each value; 0 holds the value fixed.
    Values scales;
};

/// The nearest minimum, by Levenberg–Marquardt. Returns `start` if there are too few residuals.
Values minimise(const LeastSquares& problem, const Values& start, int mostEvaluations);

/// The covariance of the values if each residual has variance 1. Infinite where the data do not settle them.
std::vector<Values> covarianceAt(const LeastSquares& problem, const Values& values);

/// The log of the determinant of that covariance's inverse, with each value counted in its scale. It is taken
/// as known to that scale beforehand, against residuals of the given `variance`.
double logInformationAt(const LeastSquares& problem, const Values& values, double variance);

} // namespace bouncelab
