#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// A ball that loses height on a still floor, or keeps it on a vibrating table.
const Model& floorModel();

} // namespace bouncelab
