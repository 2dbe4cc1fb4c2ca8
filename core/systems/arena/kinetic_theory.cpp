#include "core/systems/arena/kinetic_theory.h"

#include "core/systems/arena/setup.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab::arena {
namespace {

constexpr double freezingPacking = 0.7; // above this, discs order themselves, and are no fluid

/// How much more often discs touch than they would if placed at random (Henderson).
double contactValue(double packing) {
    return (1 - 7 * packing / 16) / ((1 - packing) * (1 - packing));
}

/// The mean free path in the box that holds the start, over the greatest speed.
double roughCollisionTime(const Parameters& parameters, const Starts& starts, const World& world) {
    double diameters = 0;
    for (std::size_t ball = 0; ball < starts.listed(); ++ball) {
        diameters += 2 * starts.traits(ball).radius;
    }
    diameters +=
        2 * starts.traits(starts.count() - 1).radius * static_cast<double>(starts.count() - starts.listed());
    const Box box = starts.box();
    const double width = box.x.length() + 2 * starts.largestRadius();
    const double height = box.y.length() + 2 * starts.largestRadius();
    const double speed = starts.greatestSpeed() + std::sqrt(world.gravity * height) + world.shakeSpeed;
    const double time = width * height / (2 * std::numbers::sqrt2 * diameters * speed);
    const double flight = Setup(parameters).flightTime();
    return time > 0 ? std::clamp(time, flight * 1e-4, flight) : flight;
}

bool allHaveTheSame(const Starts& starts, double Body::* trait) {
    return std::ranges::all_of(starts.allTraits(),
                               [&](const Body& body) { return body.*trait == starts.traits(0).*trait; });
}

} // namespace

GasTheory gasTheoryOf(const Parameters& parameters) {
    const auto world = worldOf(parameters);
    const Starts starts(parameters);
    const double area = world->wrap.x * world->wrap.y;
    const double restitution = parameters.number(keys::arena::restitution);
    const bool isSmooth = parameters.number(keys::arena::friction) == 0;
    const bool isAlone = area > 0 && parameters.records(keys::arena::pieces).empty() &&
                         starts.releaseOf(starts.count() - 1) == 0;
    GasTheory theory{.collisionTime = roughCollisionTime(parameters, starts, *world),
                     .hasIdealPressure = isAlone,
                     .keepsKineticPressure =
                         area == 0 || (isAlone && isSmooth && restitution == 1 && world->gravity == 0)};

    const Body& disc = starts.traits(0);
    const double density = static_cast<double>(starts.count()) / area;
    const double packing = density * std::numbers::pi * disc.radius * disc.radius;
    if (!isAlone || !allHaveTheSame(starts, &Body::radius) || !(packing < freezingPacking)) {
        return theory;
    }
    if (restitution == 1) {
        theory.pressureFactor = 1 + 2 * packing * contactValue(packing);
    } else if (isSmooth && allHaveTheSame(starts, &Body::mass)) {
        // A disc collides at Enskog's rate ν = 4·r·n·g·√(π·T/m), and a collision takes (1 − e²)·T on average.
        // So dT/dt = −(1 − e²)·ν·T/2.
        theory.cooling = (1 - restitution * restitution) * disc.radius * density * contactValue(packing) *
                         std::sqrt(std::numbers::pi / disc.mass);
    }
    return theory;
}

} // namespace bouncelab::arena
