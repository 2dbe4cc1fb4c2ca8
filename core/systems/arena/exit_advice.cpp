#include "core/systems/arena/exit_advice.h"

#include "core/base/numbers.h"
#include "core/systems/arena/release.h"

namespace bouncelab::arena {

std::vector<Advice> adviceOnExits(const Parameters& parameters) {
    constexpr int samples = 9;
    constexpr std::size_t mostTried = 100;
    const Starts starts(parameters);
    const auto world = worldOf(parameters);
    if (starts.isListed() || world->exitCount == 0 || world->shakeFrequency > 0) {
        return {};
    }
    std::size_t tried = 0;
    const std::span<const Parameters> records = parameters.records(keys::arena::pieces);
    for (std::size_t index = 0; index < records.size() && tried < mostTried; ++index) {
        if (isWall(records[index])) {
            continue;
        }
        ++tried;
        const Piece exit = pieceOf(records[index]);
        bool isCovered = exit.type != PieceType::Pegs;
        for (int i = 0; isCovered && i < samples; ++i) {
            isCovered = !hasRoomAmongWalls(
                *world, {.position = exit.at(i / (samples - 1.0)), .radius = starts.largestRadius()}, {});
        }
        if (isCovered) {
            return {{keys::arena::ballRadius,
                     Core::tr("No ball can reach the exit that is {}. It counts a ball's centre, which stays "
                              "{} m from the wall there. Move the exit further from the wall.",
                              pieceTitle(index, exit.name), roundedText(starts.largestRadius()))}};
        }
    }
    return {};
}

} // namespace bouncelab::arena
