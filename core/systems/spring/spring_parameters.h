#pragma once

#include "core/engine/parameters.h"

namespace bouncelab {

ParameterTable springParameters();

} // namespace bouncelab
