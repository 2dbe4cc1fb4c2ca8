#include "core/measure/mixed_noise.h"

#include "core/base/errors.h"
#include "core/base/task.h"
#include "core/base/translation.h"
#include "core/math/geometry.h"
#include "core/math/statistics.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

struct MixtureFit {
    MatrixXd estimator; ///< Turns the measured values into coefficients.
    VectorXd values;
    VectorXd errors;
    double weight = 0; ///< First its logarithm.
};

MatrixXd matrixOf(const Covariance& covariance, Eigen::Index size) {
    return MatrixXd::NullaryExpr(size, size,
                                 [&](Eigen::Index i, Eigen::Index j) { return covariance(i, j); });
}

/// So that a typical value has variance 1.
MatrixXd normalised(const MatrixXd& covariance) {
    double logs = 0;
    double count = 0;
    for (const double variance : covariance.diagonal()) {
        logs += variance > 0 ? std::log(variance) : 0;
        count += variance > 0 ? 1 : 0;
    }
    return covariance / std::exp(logs / std::max(count, 1.0));
}

MixtureFit fitUnder(const MatrixXd& covariance, const MatrixXd& terms, const VectorXd& measured) {
    checkpoint();
    const Eigen::LLT<MatrixXd> noise(covariance);
    const MatrixXd weighted = noise.solve(terms);
    const Eigen::LLT<MatrixXd> information(terms.transpose() * weighted);
    MixtureFit fit{.estimator = information.solve(MatrixXd(weighted.transpose()))};
    fit.values = fit.estimator * measured;
    const MatrixXd residuals = measured - terms * fit.values;
    const double squares = std::max(residuals.cwiseProduct(noise.solve(residuals)).sum(), 1e-24);
    const auto freedom = static_cast<double>(terms.rows() - terms.cols());
    const MatrixXd inverse = information.solve(MatrixXd(MatrixXd::Identity(terms.cols(), terms.cols())));
    fit.errors = (inverse.diagonal() * squares / std::max(freedom, 1.0)).cwiseSqrt();
    fit.weight = -noise.matrixLLT().diagonal().array().log().sum() -
                 information.matrixLLT().diagonal().array().log().sum() - freedom / 2 * std::log(squares);
    if (noise.info() != Eigen::Success || information.info() != Eigen::Success ||
        !std::isfinite(fit.weight + fit.values.sum() + fit.errors.sum())) {
        throw InputError(Core::tr("these values are too unlike in size to be fitted together"));
    }
    return fit;
}

std::vector<MixtureFit> fitEachMixture(const MixedProblem& problem) {
    constexpr std::array shares{0.0, 0.1, 1.0, 10.0, 100.0}; // of a source's variance, against the first
    const auto size = std::ssize(problem.measured);
    const VectorXd measured = VectorXd::Map(problem.measured.data(), size);
    const MatrixXd terms = MatrixXd::NullaryExpr(
        size, std::ssize(problem.terms), [&](Eigen::Index i, Eigen::Index j) { return problem.terms[j][i]; });
    std::vector<MatrixXd> sources;
    std::size_t mixtures = 1;
    for (const Covariance& source : problem.sources) {
        mixtures *= sources.empty() ? 1 : shares.size();
        sources.push_back(normalised(matrixOf(source, size)));
    }
    std::vector<MixtureFit> fits;
    for (std::size_t mixture = 0; mixture < mixtures; ++mixture) {
        MatrixXd covariance = sources.front();
        for (std::size_t i = 1, digits = mixture; i < sources.size(); ++i, digits /= shares.size()) {
            covariance += shares.at(digits % shares.size()) * sources[i];
        }
        fits.push_back(fitUnder(covariance, terms, measured));
    }
    std::ranges::sort(fits, std::greater(), &MixtureFit::weight);
    const double best = fits.front().weight;
    double sum = 0;
    for (MixtureFit& fit : fits) {
        sum += fit.weight = std::exp(fit.weight - best);
    }
    for (MixtureFit& fit : fits) {
        fit.weight /= sum;
    }
    return fits;
}

Coefficient coefficientOf(const std::vector<MixtureFit>& fits, Eigen::Index term, double freedom,
                          double leastError) {
    const auto chanceBelow = [&](double limit) {
        double chance = 0;
        for (const MixtureFit& fit : fits) {
            const double errors = (limit - fit.values[term]) / fit.errors[term];
            const double tail = chanceOfRatio(errors * errors, 1, freedom) / 2;
            chance += fit.weight * (errors < 0 ? tail : 1 - tail);
        }
        return chance;
    };
    double value = 0;
    for (const MixtureFit& fit : fits) {
        value += fit.weight * fit.values[term];
    }
    if (freedom < 1) {
        return {value};
    }
    Interval error{0, 0};
    for (const MixtureFit& fit : fits) {
        error.high = std::max(error.high, 7 * fit.errors[term] + std::abs(fit.values[term] - value));
    }
    for (int halving = 0; halving < 24; ++halving) {
        const double middle = (error.low + error.high) / 2;
        const bool wide = chanceBelow(value + 1.96 * middle) - chanceBelow(value - 1.96 * middle) > 0.95;
        (wide ? error.high : error.low) = middle;
    }
    double worst = 0;
    for (const MixtureFit& fit : fits) {
        if (fit.weight > fits.front().weight / 100) {
            worst = std::max(worst, studentWidening(freedom) * fit.errors[term]);
        }
    }
    const double negative = chanceBelow(0);
    return {value, std::max(error.high, leastError),
            std::max(2 * std::min(negative, 1 - negative),
                     std::erfc(std::abs(value) / (leastError * std::numbers::sqrt2))),
            worst};
}

} // namespace

std::vector<Coefficient> fitMixed(const MixedProblem& problem) {
    const std::vector<MixtureFit> fits = fitEachMixture(problem);
    const MatrixXd rounding = matrixOf(problem.rounding, std::ssize(problem.measured));
    const auto freedom = static_cast<double>(std::ssize(problem.measured) - std::ssize(problem.terms));
    std::vector<Coefficient> coefficients;
    for (Eigen::Index term = 0; term < std::ssize(problem.terms); ++term) {
        const VectorXd weights = fits.front().estimator.row(term);
        coefficients.push_back(
            coefficientOf(fits, term, freedom, std::sqrt(weights.dot(rounding * weights))));
    }
    return coefficients;
}

} // namespace bouncelab
