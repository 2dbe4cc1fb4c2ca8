#pragma once

#include "core/engine/abilities.h"

namespace bouncelab::arena {

/// Position along the walls against the sine of the angle, or with shaking pieces the state once a period.
std::unique_ptr<Section> makeSection(const Parameters& parameters);
std::string whyNoSection(const Parameters& parameters);
std::unique_ptr<DropMap> makeDropMap(const Parameters& parameters);
std::unique_ptr<BounceLog> makeBounceLog(const Parameters& parameters);

} // namespace bouncelab::arena
