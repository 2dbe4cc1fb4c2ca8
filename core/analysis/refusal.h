#pragma once

#include "core/io/scenario.h"

#include <functional>

namespace bouncelab {

using Ability = std::function<bool(const Model&, const Parameters&)>;

/// Throws InputError with `reason`, followed by what would give the scenario the ability: a change of one or
/// two parameters, found by trying, or else another system.
[[noreturn]] void refuse(const Scenario& scenario, std::string_view reason, const Ability& ability);

} // namespace bouncelab
