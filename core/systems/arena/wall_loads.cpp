#include "core/systems/arena/wall_loads.h"

namespace bouncelab::arena {

std::array<Load, 2> loadsUpTo(const Ball& ball, const World& world, const Body& traits, double elapsed) {
    const Point weight{0, -world.gravity * elapsed};
    std::array<Load, 2> loads;
    if (const Slide* slide = ball.slide.get(); slide != nullptr && elapsed > 0) {
        const auto sum = [&](const Terms& force) {
            return integralTo(force, elapsed / slide->unit) / slide->unit;
        };
        if (const auto& second = slide->second) {
            loads[1] = {second->piece, -Point{sum(second->force.x), sum(second->force.y)},
                        sum(second->pressure)};
        }
        loads[0] = {slide->piece,
                    weight + (slide->at(0).velocity - slide->at(elapsed).velocity) - loads[1].impulse,
                    sum(slide->pressure)};
    } else if (ball.mode == Mode::Resting && elapsed > 0) { // which needs no friction
        std::vector<Contact> contacts =
            contactsOf(world, ball.position, traits.radius, ball.since, 4 * world.tolerance.margin());
        const Support support = Encounter(world, contacts, {}).support();
        const auto [one, other] = support.contacts;
        if (support.count == 2) {
            const double sine = cross(one->near.normal, other->near.normal);
            const double first = cross(other->near.normal, weight) / sine;
            const double second = cross(weight, one->near.normal) / sine;
            loads = {Load{one->element->piece, one->near.normal * -first, first},
                     Load{other->element->piece, other->near.normal * -second, second}};
        } else {
            loads[0] = {support.count == 1 ? one->element->piece : ball.carrier, weight, -weight.y};
        }
    }
    return loads;
}

} // namespace bouncelab::arena
