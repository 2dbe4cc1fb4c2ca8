#pragma once

#include "core/instruments/bifurcation/sweep_probe.h"

// A finished column as plain numbers, which one process can hand to another.

namespace bouncelab {

std::vector<double> numbersOf(SweepColumn column);
/// Nothing if they are too few.
std::optional<SweepColumn> columnOf(std::span<const double> numbers);

} // namespace bouncelab
