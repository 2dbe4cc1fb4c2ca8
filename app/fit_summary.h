#pragma once

#include "core/measure/fit.h"

#include <string>

namespace bouncelab {

/// "time-unit" for the key "time_unit".
std::string optionName(std::string key);

/// Prints the JSON summary of a fit, and its warnings on standard error.
void printFitSummary(const Readings& readings, const FitResult& fit);

} // namespace bouncelab
