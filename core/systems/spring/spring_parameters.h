#pragma once

#include "core/engine/parameters.h"

namespace bouncelab {

namespace keys::spring {
inline constexpr NumberKey windings{"windings"};
inline constexpr NumberKey length{"length"};
inline constexpr NumberKey coilRadius{"coil_radius"};
} // namespace keys::spring

ParameterTable springParameters();

} // namespace bouncelab
