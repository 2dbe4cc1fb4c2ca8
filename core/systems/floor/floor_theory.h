#pragma once

#include "core/engine/abilities.h"

namespace bouncelab {

/// As Abilities::predict: for a hard ball on a still floor.
Prediction floorPrediction(const Parameters& parameters, Response response, std::size_t column);

} // namespace bouncelab
