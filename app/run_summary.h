#pragma once

#include "core/run/run.h"

namespace bouncelab {

void printRunSummary(const Run& run, const Recording& recording, double meanPressure,
                     const std::vector<std::string>& warnings);

} // namespace bouncelab
