#pragma once

#include "core/engine/parameters.h"

namespace bouncelab::keys::paddle {
inline constexpr NumberKey sides{"sides"};
inline constexpr NumberKey size{"size"};
inline constexpr NumberKey mass{"mass"};
inline constexpr NumberKey gravity{"gravity"};
inline constexpr NumberKey amplitude{"amplitude"};
inline constexpr NumberKey angularFrequency{"angular_frequency"};
inline constexpr NumberKey restitution{"restitution"};
inline constexpr NumberKey stiffness{"stiffness"};
inline constexpr NumberKey slackLength{"slack_length"};
inline constexpr NumberKey x{"x"};
inline constexpr NumberKey y{"y"};
inline constexpr NumberKey angle{"angle"};
inline constexpr NumberKey vx{"vx"};
inline constexpr NumberKey vy{"vy"};
inline constexpr NumberKey spin{"spin"};
inline constexpr TextKey impact{"impact"};
inline constexpr TextKey tether{"tether"};
} // namespace bouncelab::keys::paddle

namespace bouncelab::paddle {

ParameterTable parameterTable();

} // namespace bouncelab::paddle
