#pragma once

#include "core/measure/fit.h"

#include <string>

namespace bouncelab {

/// Prints the JSON summary of a fit, and its warnings on standard error. `options` are fitOptions().
void printFitSummary(const Measurement& data, const Parameters& options, const FitResult& fit);

} // namespace bouncelab
