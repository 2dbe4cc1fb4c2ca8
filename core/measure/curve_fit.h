#pragma once

#include "core/measure/least_squares.h"
#include "core/measure/series.h"

#include <optional>

namespace bouncelab {

/// A CurveFamily::misfit under this leaves no doubt that the right curve was found.
inline constexpr double fairMisfit = 0.15;

/// A family of curves to be fitted to points that are in order of x.
struct CurveFamily {
    /// Writes the curve's y at each point's x.
    std::function<void(const Values& values, Points points, std::span<double> y)> evaluate;
    Values scales;   ///< As in LeastSquares.
    double size = 1; ///< The extent of the data in y.

    [[nodiscard]] double freeCount() const;
    /// Measured less fitted; large but finite where the curve is not.
    [[nodiscard]] Values residuals(const Values& values, Points points) const;
    /// The mean of log(1 + (residual / 3% of size)²), which an outlier hardly moves.
    [[nodiscard]] double misfit(const Values& values, Points points) const;
    /// Lowers the misfit over ever longer stretches from `first.low`, the first of which is `first`. A fit
    /// to everything at once would lock on to the wrong bounce or swing.
    [[nodiscard]] Values follow(Values values, Points points, Interval first) const;
};

struct CurveFit {
    Values values;
    std::vector<Values> covariance;
    std::vector<bool> used;  ///< False for an outlier.
    double scatter = 0;      ///< The standard deviation of the residuals that were used.
    double correlation = 0;  ///< Of neighbouring residuals; 0 unless it is beyond chance.
    double outlierShare = 0; ///< Of the points in motion.
    double noise = 0;        ///< The scatter of independent residuals that would tell as much.
    double freedom = 0;
};

/// How far from the curve a point must lie to be left out.
double outlierDistance(const CurveFamily& family, const CurveFit& fit);
/// Turns the covariance for residuals of variance 1 into that for `noise`, widened for the fit's freedom.
void scaleCovariance(CurveFit& fit, double noise);
/// Nothing for a value that was held fixed, or that the data do not settle.
std::optional<double> errorOf(const CurveFit& fit, std::size_t index);
/// How often a value that is truly 0 would come out so far from it.
double chanceOfZero(const CurveFit& fit, std::size_t index);

/// Least squares from a good start, without outliers. Noise is judged within `moving`, because a tracker
/// often repeats one exact value for a ball at rest.
CurveFit fitCurve(const CurveFamily& family, Values start, Points points, Interval moving);

} // namespace bouncelab
