#pragma once

#include "core/engine/abilities.h"
#include "core/engine/chart.h"

namespace bouncelab::arena {

std::vector<WorldChannel> arenaChannels();
std::vector<Chart> arenaCharts();

// As the abilities `walls` and `spins`.
std::vector<WallGroup> wallGroups(const Parameters& parameters);
bool anySpins(const Parameters& parameters);

} // namespace bouncelab::arena
