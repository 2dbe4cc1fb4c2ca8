#include "core/measure/least_squares.h"

#include "core/base/task.h"

#include <unsupported/Eigen/LevenbergMarquardt>

#include <limits>

namespace bouncelab {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double differenceStep = 1e-7; // of a value's scale

std::vector<std::size_t> freeValues(const LeastSquares& problem) {
    std::vector<std::size_t> free;
    for (std::size_t i = 0; i < problem.scales.size(); ++i) {
        if (problem.scales[i] != 0) {
            free.push_back(i);
        }
    }
    return free;
}

/// The problem in its free values, each counted in its own scale from where it starts, so that one step
/// suits all the differences.
class Scaled : public Eigen::DenseFunctor<double> {
public:
    Scaled(const LeastSquares& problem, const Values& start)
        : DenseFunctor(static_cast<int>(freeValues(problem).size()), static_cast<int>(problem.count)),
          problem_(problem), start_(start), free_(freeValues(problem)) {}

    [[nodiscard]] Values valuesAt(const VectorXd& x) const {
        Values result = start_;
        for (Index i = 0; i < x.size(); ++i) {
            result[free_[i]] += x[i] * problem_.scales[free_[i]];
        }
        return result;
    }

    int operator()(const VectorXd& x, VectorXd& residuals) const {
        checkpoint();
        problem_.residuals(valuesAt(x), {residuals.data(), problem_.count});
        return 0;
    }

    int df(const VectorXd& x, MatrixXd& jacobian) const {
        differences(x, differenceStep, jacobian);
        return 0;
    }

    void differences(const VectorXd& x, double by, MatrixXd& jacobian) const {
        VectorXd here(values());
        VectorXd there(values());
        (*this)(x, here);
        for (Index i = 0; i < x.size(); ++i) {
            VectorXd moved = x;
            moved[i] += by;
            (*this)(moved, there);
            jacobian.col(i) = (there - here) / by;
        }
    }

private:
    const LeastSquares& problem_;
    const Values& start_;
    std::vector<std::size_t> free_;
};

MatrixXd informationAt(const LeastSquares& problem, const Values& values) {
    const Scaled scaled(problem, values);
    MatrixXd jacobian(scaled.values(), scaled.inputs());
    MatrixXd backward(scaled.values(), scaled.inputs());
    scaled.differences(VectorXd::Zero(scaled.inputs()), differenceStep, jacobian);
    scaled.differences(VectorXd::Zero(scaled.inputs()), -differenceStep, backward);
    // A minimum often lies on a corner, where a point meets an impact. The slopes there are those of neither
    // side, and would pass for information.
    for (Index row = 0; row < jacobian.rows(); ++row) {
        if ((jacobian.row(row) - backward.row(row)).norm() > 0.01 * jacobian.row(row).norm()) {
            jacobian.row(row).setZero();
        }
    }
    return jacobian.transpose().lazyProduct(jacobian);
}

} // namespace

double logInformationAt(const LeastSquares& problem, const Values& values, double variance) {
    MatrixXd information = informationAt(problem, values);
    information.diagonal().array() += variance;
    return Eigen::ColPivHouseholderQR<MatrixXd>(information).logAbsDeterminant();
}

Values minimise(const LeastSquares& problem, const Values& start, int mostEvaluations) {
    Scaled scaled(problem, start);
    if (scaled.inputs() == 0 || scaled.values() < scaled.inputs()) {
        return start;
    }
    VectorXd x = VectorXd::Zero(scaled.inputs());
    Eigen::LevenbergMarquardt<Scaled> solver(scaled);
    solver.setMaxfev(mostEvaluations);
    solver.setFtol(1e-7);
    solver.minimize(x);
    return x.allFinite() ? scaled.valuesAt(x) : start;
}

std::vector<Values> covarianceAt(const LeastSquares& problem, const Values& values) {
    const std::vector<std::size_t> free = freeValues(problem);
    const Eigen::ColPivHouseholderQR<MatrixXd> normal(informationAt(problem, values));
    const MatrixXd inverse = normal.inverse();
    std::vector<Values> covariance(values.size(), Values(values.size()));
    for (Index i = 0; i < inverse.rows(); ++i) {
        for (Index j = 0; j < inverse.cols(); ++j) {
            covariance[free[i]][free[j]] =
                normal.isInvertible() ? inverse(i, j) * problem.scales[free[i]] * problem.scales[free[j]]
                                      : std::numeric_limits<double>::infinity();
        }
    }
    return covariance;
}

} // namespace bouncelab
