#pragma once

#include "core/engine/parameters.h"
#include "core/systems/swing/pendulum.h"

namespace bouncelab {

namespace keys::swing {
inline constexpr NumberKey stiffness{"stiffness"};
inline constexpr NumberKey length{"length"};
inline constexpr NumberKey damping{"damping"};
} // namespace keys::swing

namespace swing {

ParameterTable parameterTable();
Pendulum pendulumOf(const Parameters& parameters);
std::vector<Problem> problemsOf(const Parameters& parameters);
/// `parameters` started from `state`, if that is a valid start.
std::optional<Parameters> resumed(const Parameters& parameters, const State& state);

} // namespace swing
} // namespace bouncelab
