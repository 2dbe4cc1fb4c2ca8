#pragma once

#include "core/engine/abilities.h"
#include "core/engine/chart.h"

namespace bouncelab::arena {

std::vector<WorldChannel> arenaChannels();
std::vector<Chart> arenaCharts();

/// As Abilities::walls.
std::vector<WallGroup> wallGroups(const Parameters& parameters);

} // namespace bouncelab::arena
