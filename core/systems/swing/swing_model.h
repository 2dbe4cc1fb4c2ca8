#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// A ball on a spring that swings; see docs/models/swing.md.
const Model& swingModel();

} // namespace bouncelab
