#pragma once

// From the growth of a deviation to an exponent.

#include "core/analysis/following.h"

#include <limits>

namespace bouncelab {

/// In 1/s. NaN where there are too few data.
struct Exponent {
    double value = std::numeric_limits<double>::quiet_NaN();
    double error = std::numeric_limits<double>::quiet_NaN();
};

/// A body's tangent flow from a deviation that no symmetry can keep from the fastest-growing direction.
/// Null if the model has none.
std::unique_ptr<TangentFlow> genericFlow(const Model& model, const Parameters& parameters, std::size_t body);

/// Reports the logarithm of the deviation's size at 0 and after each of `steps` equal parts of `duration`.
Ending traceGrowth(TangentFlow& flow, double duration, std::size_t steps, Effort& effort,
                   const std::function<void(double)>& sink);

/// The rate at which `logs`, which are `step` seconds apart, grow. `cycle` is a typical flight or period.
///
/// The size of a deviation swings within each flight, and at first it is not yet along the fastest direction.
/// Either would add an error of order 1/duration to last-minus-first. So a lead-in is skipped, and the rate
/// is taken between two means under a smooth bell, in which any swing cancels to high order.
Exponent exponentOf(std::span<const double> logs, double step, double cycle);

} // namespace bouncelab
