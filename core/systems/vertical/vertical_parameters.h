#pragma once

// What the parameter tables of the vertical systems share.

#include "core/engine/instruments.h"
#include "core/engine/parameters.h"

#include <optional>
#include <vector>

namespace bouncelab {

ParameterSpec gravitySpec(double least);
ParameterSpec velocitySpec();
ParameterSpec ballRadiusSpec(double radius, double largest);
std::vector<Quantity> verticalState();

/// Refuses a frequency that is not 0 but whose period is too long to work with.
std::vector<Problem> checkFrequency(const Parameters& parameters, const std::string& key);
/// `parameters` started from a height and a velocity; nothing if one lies outside its limits.
std::optional<Parameters> startedFrom(const Parameters& parameters, double height, double velocity);

} // namespace bouncelab
