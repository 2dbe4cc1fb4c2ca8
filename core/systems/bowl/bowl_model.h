#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// Point balls that ignore each other, in a bowl with walls and a ceiling. See docs/models/bowl.md.
const Model& bowlModel();

} // namespace bouncelab
