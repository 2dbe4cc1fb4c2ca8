#pragma once

// Linear least squares for a few values whose scatter has several sources, in shares that nobody knows.

#include "core/measure/least_squares.h"

#include <optional>

namespace bouncelab {

/// Of two values, by their places.
using Covariance = std::function<double(std::size_t, std::size_t)>;

struct MixedProblem {
    Values measured;
    std::vector<Values> terms; ///< What each coefficient multiplies.
    /// Each up to a factor. The first must give every value an error of its own.
    std::vector<Covariance> sources;
    Covariance rounding; ///< No error is smaller than this implies, however well the values agree.
};

struct Coefficient {
    double value = 0;
    std::optional<double> error; ///< 1.96 of it span the 95% interval. None if no value is left to check it.
    double chanceOfZero = 1;
    double worstError = 0; ///< Under the worst mixture that the values do not rule out.
};

/// One for each term. Each mixture of the sources gives a Student distribution, and these are weighed by how
/// likely their mixture makes the residuals (restricted likelihood). Throws InputError if nothing is settled.
std::vector<Coefficient> fitMixed(const MixedProblem& problem);

} // namespace bouncelab
