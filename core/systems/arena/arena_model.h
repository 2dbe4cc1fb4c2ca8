#pragma once

#include "core/engine/model.h"

namespace bouncelab {

const Model& arenaModel();

} // namespace bouncelab
