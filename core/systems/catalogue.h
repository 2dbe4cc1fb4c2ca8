#pragma once

#include "core/engine/model.h"

#include <string_view>
#include <vector>

namespace bouncelab {

/// Every system, in the order of the menus.
const std::vector<const Model*>& catalogue();

/// The charts of all systems, each name once. Its plot is that of the first system that has it.
std::vector<Chart> allCharts();

/// Throws InputError, with the nearest name, if there is no such system.
const Model& modelNamed(std::string_view name);

} // namespace bouncelab
