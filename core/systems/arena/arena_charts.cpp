#include "core/systems/arena/arena_charts.h"

namespace bouncelab::arena {

std::vector<WorldChannel> arenaChannels() {
    return {};
}

std::vector<Chart> arenaCharts() {
    return {};
}

} // namespace bouncelab::arena
