#pragma once

#include "core/engine/parameters.h"

namespace bouncelab::paddle {

ParameterTable parameterTable();

} // namespace bouncelab::paddle
