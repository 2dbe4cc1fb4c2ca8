#include "core/systems/arena/billiard.h"

namespace bouncelab::arena {

std::optional<Billiard> Billiard::of(const World& world, double ballRadius) {
    constexpr std::size_t mostElements = 48; // each is tried at each bounce
    if (world.acceleration > 0 || world.wrap != Point() || world.elements.size() > mostElements) {
        return std::nullopt;
    }
    Billiard billiard{.tolerance = world.tolerance};
    for (double index = 0; const Element& element : world.elements) {
        const double name = element.exit || isDot(element.face) ? -1 : index;
        const double reach = world.reachOf(element, ballRadius);
        const double kick = -(1 + element.restitution);
        const auto* round = std::get_if<Round>(&element.face);
        if (const auto* line = std::get_if<Line>(&element.face)) {
            billiard.sides.push_back({*line, reach, name, kick});
        } else if (round != nullptr && round->isWhole && !element.lattice) {
            billiard.circles.push_back({round->centre, round->radius, reach, name, kick});
        } else {
            return std::nullopt;
        }
        ++index;
    }
    return billiard;
}

} // namespace bouncelab::arena
