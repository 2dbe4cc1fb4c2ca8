#include "core/systems/arena/peg_field.h"

#include "core/systems/arena/flight.h"

#include <hwy/base.h>

namespace bouncelab::arena {
namespace scalar {
namespace {

double select(bool condition, double yes, double no) {
    return condition ? yes : no;
}
double least(double a, double b) {
    return a < b ? a : b;
}
double greatest(double a, double b) {
    return a > b ? a : b;
}
double magnitude(double a) {
    return std::abs(a);
}
double root(double a) {
    return std::sqrt(a);
}

#include "core/systems/arena/peg_march-inl.h"

} // namespace
} // namespace scalar

std::optional<PegField> PegField::of(const World& world, double ballRadius) {
    if (world.openField == nullptr) {
        return std::nullopt;
    }
    const Element& element = *world.openField;
    const Lattice& lattice = *element.lattice;
    const auto& peg = std::get<Round>(element.face);
    const double skin = world.tolerance.skin();
    const double distance = peg.radius + world.reachOf(element, ballRadius);
    if (peg.radius < 1e8 * skin || distance > 0.49 * std::min(lattice.pitch.x, lattice.pitch.y)) {
        return std::nullopt;
    }
    Box room = widened(world.openRoom, -ballRadius - 256 * skin);
    room.y.high -= lattice.pitch.y; // a flight can peak between two steps
    return PegField{.element = &element,
                    .room = room,
                    .first = peg.centre,
                    .pitch = lattice.pitch,
                    .density = {1 / lattice.pitch.x, 1 / lattice.pitch.y},
                    .last = {static_cast<double>(lattice.columns - 1), static_cast<double>(lattice.rows - 1)},
                    .indent = lattice.indentOf(1),
                    .distance = distance,
                    .gravity = world.gravity,
                    .fallSpeed = std::sqrt(0.75 * world.gravity * lattice.pitch.y),
                    .skin = skin,
                    .enough = 2 * distance * world.tolerance.noise()};
}

std::optional<Hit> firstPeg(const PegField& field, Point position, Point velocity) {
    for (scalar::March<double> march{0, 1e300, 0, 0};;) {
        const auto [arrives, isLost] =
            scalar::marchOn(field, position.x, position.y, velocity.x, velocity.y, march);
        if (isLost || (arrives && march.t == 0)) {
            return std::nullopt;
        }
        if (arrives) {
            const Point radial = Flight{position, velocity, field.gravity}.at(march.t).position -
                                 Point{march.pegX, march.pegY};
            return Hit{march.t, radial * (1 / norm(radial)), -1 / field.distance, field.element,
                       Hit::Kind::Side};
        }
    }
}

} // namespace bouncelab::arena
