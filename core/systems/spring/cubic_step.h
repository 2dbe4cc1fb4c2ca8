#pragma once

#include "core/math/taylor_series.h"

#include <span>

namespace bouncelab {

#include "core/systems/spring/cubic_step-inl.h"

struct CubicStep {
    CubicStart<double> start;
    Driven driven;
    CubicSeries<double> series;
};

/// expandCubic() for each, on the widest instruction set that the machine has, with the same results.
void expandTogether(std::span<CubicStep* const> steps);

} // namespace bouncelab
