#pragma once

#include "core/engine/chaos.h"
#include "core/systems/vertical/extent.h"

#include <memory>

namespace bouncelab {

/// The state once in every cycle of the drive, for a motion of the given extent. There must be a drive.
std::unique_ptr<Section> stroboscopicSection(const Parameters& parameters, const Extent& extent);

} // namespace bouncelab
