#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// A ball that hangs on a linear or cubic spring from a support that may move, and may be pushed.
const Model& springModel();

} // namespace bouncelab
