#pragma once

#include "core/run/run.h"

namespace bouncelab {

void printRunSummary(const Run& run, const Recording& recording, const std::vector<std::string>& warnings);

} // namespace bouncelab
