#include "core/systems/arena/arena_charts.h"

#include <limits>
#include <numeric>

namespace bouncelab::arena {
namespace {

double percentInside(const Snapshot& world) {
    const Census none;
    const Census& census = world.census ? *world.census : none;
    const std::size_t released =
        std::reduce(census.exits.begin(), census.exits.end(), census.inside + census.escaped);
    return released > 0 ? 100 * static_cast<double>(census.inside) / static_cast<double>(released)
                        : std::numeric_limits<double>::quiet_NaN();
}

} // namespace

std::vector<WorldChannel> arenaChannels() {
    return {{{"inside", Core::phrase("Still inside"), "%"}, percentInside}};
}

std::vector<Chart> arenaCharts() {
    return {{"exits", Core::phrase("Counts by exit"), Core::phrase("Counts by E&xit"),
             Core::phrase("Show how many balls each exit has counted, with a normal curve to compare."),
             plot::Exits{}},
            {"inside", Core::phrase("Share still inside"), Core::phrase("Share Still I&nside"),
             Core::phrase("Show the share of the released balls that is still inside, against time."),
             plot::World{0}},
            {"density", Core::phrase("Where balls have been"), Core::phrase("Where Ba&lls Have Been"),
             Core::phrase("Show where the balls have spent their time, as a picture of density."),
             plot::Density{}}};
}

} // namespace bouncelab::arena
