#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// A rigid regular polygon on an elastic tether, over a paddle that moves up and down.
const Model& paddleModel();

} // namespace bouncelab
