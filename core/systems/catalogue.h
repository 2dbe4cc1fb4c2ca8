#pragma once

#include "core/engine/model.h"

#include <string_view>
#include <vector>

namespace bouncelab {

/// Every system, in the order of the menus.
const std::vector<const Model*>& catalogue();

/// Throws InputError, with the nearest name, if there is no such system.
const Model& modelNamed(std::string_view name);

} // namespace bouncelab
