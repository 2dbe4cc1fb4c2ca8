#pragma once

#include "core/engine/parameters.h"

namespace bouncelab {

ParameterTable floorParameters();

} // namespace bouncelab
