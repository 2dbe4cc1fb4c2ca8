#pragma once

#include "core/scenario/scenario.h"

#include <functional>

namespace bouncelab {

using Requirement = std::function<bool(const Model&, const Parameters&)>;

/// Throws InputError with `reason`, followed by what would give the scenario the ability: a change of one or
/// two parameters, found by trying, or else another system.
[[noreturn]] void refuse(const Scenario& scenario, std::string_view reason, const Requirement& ability);

} // namespace bouncelab
