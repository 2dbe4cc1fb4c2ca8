#pragma once

#include "core/engine/stage.h"
#include "core/systems/floor/floor.h"
#include "core/systems/vertical/extent.h"

namespace bouncelab {

/// The ground or the table, and a ball that squashes in contact.
std::unique_ptr<Stage> floorStage(const Floor& floor, double ballRadius, const Extent& extent);

} // namespace bouncelab
