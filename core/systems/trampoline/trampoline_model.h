#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// A ball on a sheet that pushes in proportion to its depth.
const Model& trampolineModel();

} // namespace bouncelab
