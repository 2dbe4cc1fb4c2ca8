#pragma once

#include "core/recording/run.h"

namespace bouncelab {

void printRunSummary(const Run& run, const Recording& recording);

} // namespace bouncelab
