#pragma once

// Coulomb's law in lasting contact. All is for each kilogram, and along τ = (n.y, −n.x) as in Roughness. With
// rim = spin·radius, a face's slip is v·τ + rim, and a friction F speeds the rim up by F/inertia.

#include "core/systems/arena/contact.h"
#include "core/systems/arena/terms.h"

namespace bouncelab::arena {

/// A ball that is only a point has no friction.
inline bool isRough(const World& world, double radius) {
    return world.roughness.friction > 0 && radius > world.tolerance.skin();
}

/// What friction makes of a support that was found without it. A slip up to `doubt` counts as none. Nothing
/// if a face would have to pull.
std::optional<Support> withFriction(Support support, const World& world, double doubt);

/// The rounding of a slip, and of the force that keeps a ball rolling.
double slipNoise(const Support& support, const World& world);
double gripNoise(const Support& support, const World& world);

struct FaceForces {
    Terms normal{};
    Terms friction{};
};

/// The first `count` terms of the forces with which two faces together give `push`. `drags` are the friction
/// over the normal force. If only one of them is 0, the ball rolls on that face, and all friction adds up to
/// `torque`.
std::array<FaceForces, 2> forcesOfBoth(const std::array<PointTerms, 2>& normals, const PointTerms& push,
                                       std::array<double, 2> drags, const Terms& torque, std::size_t count);

} // namespace bouncelab::arena
