#pragma once

#include "core/engine/abilities.h"

namespace bouncelab {

/// As Abilities::predict.
Prediction springPrediction(const Parameters& parameters, Response response, std::size_t column);

} // namespace bouncelab
