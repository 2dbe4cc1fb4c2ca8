#pragma once

// What the parameter tables of the vertical systems share.

#include "core/engine/chaos.h"
#include "core/engine/parameters.h"

#include <optional>
#include <vector>

namespace bouncelab {

namespace keys::vertical {
inline constexpr NumberKey height{"height"};
inline constexpr NumberKey velocity{"velocity"};
inline constexpr NumberKey gravity{"gravity"};
inline constexpr NumberKey ballRadius{"ball_radius"};
} // namespace keys::vertical

ParameterSpec gravitySpec(double least);
ParameterSpec velocitySpec();
ParameterSpec ballRadiusSpec(double radius, double largest);
std::vector<Quantity> verticalState();

/// Refuses a frequency that is not 0 but whose period is too long to work with.
std::vector<Problem> checkFrequency(const Parameters& parameters, NumberKey key);
/// `parameters` started from a height and a velocity; nothing if one lies outside its limits.
std::optional<Parameters> startedFrom(const Parameters& parameters, double height, double velocity);

} // namespace bouncelab
