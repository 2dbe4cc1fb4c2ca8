#include "core/systems/arena/arena_charts.h"

#include "core/systems/arena/arena_parameters.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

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

Phrase lackOfCollisions(const Parameters& parameters) {
    return collides(parameters) && ballCount(parameters) > 1 ? Phrase() : Core::phrase("balls that collide");
}

Phrase lackOfGas(const Parameters& parameters) {
    return collides(parameters) && ballCount(parameters) >= 10
               ? Phrase()
               : Core::phrase("ten or more balls that collide");
}

Phrase lackOfWall(const Parameters& parameters) {
    return collides(parameters) && std::ranges::any_of(parameters.records(keys::arena::pieces), isWall)
               ? Phrase()
               : Core::phrase("a wall, and balls that collide");
}

Phrase lackOfPressure(const Parameters& parameters) {
    if (const Phrase lack = lackOfGas(parameters); !lack.empty()) {
        return lack;
    }
    const bool repeats =
        parameters.number(keys::arena::wrapX) > 0 && parameters.number(keys::arena::wrapY) > 0;
    return repeats || lackOfWall(parameters).empty()
               ? Phrase()
               : Core::phrase("a wall, or a plane that repeats both ways");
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
             plot::Density{}},
            {"all_energy", Core::phrase("Energy of all balls"), Core::phrase("Energ&y of All Balls"),
             Core::phrase("Show the energies of all the balls together, against time."), plot::Total::Energy,
             false, lackOfCollisions},
            {"speeds", Core::phrase("Speeds"), Core::phrase("Speed D&istribution"),
             Core::phrase("Show how many balls have each speed, with Maxwell's curve to compare."),
             plot::Speeds{}, false, lackOfGas},
            {"temperature", Core::phrase("Temperature"), Core::phrase("&Temperature"),
             Core::phrase("Show the temperature of the gas against time."), plot::Total::Temperature, false,
             lackOfGas},
            {"pressure", Core::phrase("Pressure"), Core::phrase("Pressure of the G&as"),
             Core::phrase("Show the pressure of the gas against time."), plot::Total::Pressure, false,
             lackOfPressure},
            {"force", Core::phrase("Force"), Core::phrase("&Force on a Piece"),
             Core::phrase("Show the force of the balls on a piece that you choose, against time."),
             plot::Total::Force, false, lackOfWall},
            {"displacement", Core::phrase("Mean squared displacement"),
             Core::phrase("Mean S&quared Displacement"),
             Core::phrase("Show how far the balls have wandered from their starts, against time."),
             plot::Total::Displacement, false, lackOfGas},
            {"mixing", Core::phrase("Share on starting side"), Core::phrase("Share on Startin&g Side"),
             Core::phrase("Show the share of the balls that are on the side where they began, against time."),
             plot::Total::AtHome, false, lackOfGas}};
}

std::vector<WallGroup> wallGroups(const Parameters& parameters) {
    const std::span<const Parameters> pieces = parameters.records(keys::arena::pieces);
    std::set<std::string> names;
    for (const Parameters& piece : pieces) {
        names.insert(piece.text(keys::record::name));
    }
    std::vector<WallGroup> groups;
    std::map<std::string, std::size_t> places;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        if (isWall(pieces[piece])) {
            const std::string& name = pieces[piece].text(keys::record::name);
            std::string key = name.empty() ? std::to_string(piece) : name;
            while (name.empty() && names.contains(key)) {
                key.insert(0, "#");
            }
            const auto [place, isNew] = places.try_emplace(key, groups.size());
            if (isNew) {
                groups.push_back({place->first, !name.empty()});
            }
            groups[place->second].pieces.push_back(piece);
        }
    }
    return groups;
}

} // namespace bouncelab::arena
