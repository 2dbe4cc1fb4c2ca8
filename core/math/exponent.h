#pragma once

// Rates of growth, with errors. Under chaos the logarithm of a small difference is a random walk with a
// drift, so the residuals of a line through it are far from independent, and the usual error of a slope is
// far too small. What is nearly independent is the steps.

#include "core/math/geometry.h"

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace bouncelab {

/// In 1/s. NaN where there are too few data.
struct Exponent {
    /// This many errors to either side hold the truth 95% of the time.
    static constexpr double errorsFor95 = 1.96;

    double value = std::numeric_limits<double>::quiet_NaN();
    double error = std::numeric_limits<double>::quiet_NaN();

    [[nodiscard]] double low() const { return value - errorsFor95 * error; }
    [[nodiscard]] double high() const { return value + errorsFor95 * error; }
    [[nodiscard]] bool isClearlyPositive() const { return value > 3 * error; }
    [[nodiscard]] bool isClearlyNegative() const { return value < -3 * error; }
    /// With an error that allows for all of the value to be a bias.
    [[nodiscard]] Exponent possiblyZero() const;
};

/// Such as "1.22 ± 0.01". The error is rounded up to two digits, and the value has six at most.
std::string textWithError(const Exponent& exponent);

/// The heights of a line through `points`, whose x rises, at `count` even steps from the first to the last.
std::vector<double> evenlySampled(std::span<const Point> points, std::size_t count);

/// The mean under a smooth bell, in which any quicker swing cancels to high order.
double bellMean(std::span<const double> values);
/// Such a mean of a random walk misses this share of the variance that the walk gains under the bell.
inline constexpr double bellSmoothing = 0.216;

/// The variance that a walk gains in one step, from bell means over 3 to 32 stretches. Slow swings show only
/// between wide stretches, so it is the most that any of the `widths` gives. It is widened by
/// studentFactor(), since so few stretches give it only roughly.
double variancePerStep(std::span<const double> walk, std::initializer_list<std::size_t> widths);

/// studentWidening() from a table, for 1 to 31 degrees of freedom.
double studentFactor(std::size_t freedom);

} // namespace bouncelab
