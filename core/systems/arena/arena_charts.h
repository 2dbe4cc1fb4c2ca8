#pragma once

#include "core/engine/chart.h"

namespace bouncelab::arena {

std::vector<WorldChannel> arenaChannels();
std::vector<Chart> arenaCharts();

} // namespace bouncelab::arena
