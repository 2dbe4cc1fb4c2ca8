#include "core/systems/arena/coulomb.h"

namespace bouncelab::arena {
namespace {

int senseOf(double value) {
    return value < 0 ? -1 : 1;
}

/// Friction acts along the face, so it cannot change the normal force, and the answer is unique.
Support rubbingOne(Support support, const World& world, double doubt) {
    const Contact& contact = *support.contacts[0];
    const Tread& tread = support.tread;
    const Point along = alongFace(contact.near.normal);
    const Point gravity{0, -world.gravity};
    const double most = tread.friction * dot(support.acceleration - gravity, contact.near.normal);
    const double pull = dot(gravity - contact.wall.acceleration, along);
    const double slip = support.slipOn(contact);
    const bool grips = std::abs(slip) <= doubt;
    const bool rolls = grips && tread.share() * std::abs(pull) <= most + gripNoise(support, world);
    const int sense = rolls ? 0 : senseOf(grips ? pull : slip);
    if (sense * slip <= 0) { // an impulse at the point of contact ends what is left of the slip
        support.rub(contact, -tread.share() * slip);
    }
    const double friction = rolls ? -tread.share() * pull : -sense * most;
    support.slips[0] = sense;
    support.acceleration = support.acceleration + along * friction;
    support.rimRate = friction / tread.inertia;
    return support;
}

/// Whether the forces that go with the support's senses of slip bear them out.
std::optional<Support> ifConsistent(Support support, const World& world, double doubt) {
    const Tread tread = support.tread;
    std::array<PointTerms, 2> normals;
    std::array<double, 2> gains{}; // of each slip, apart from the rim's
    Terms torque{};
    for (std::size_t i = 0; i < 2; ++i) {
        const Contact& contact = *support.contacts[i];
        normals[i].set(0, contact.near.normal);
        gains[i] = dot(support.acceleration - contact.wall.acceleration, alongFace(contact.near.normal));
        torque[0] = support.slips[i] == 0 ? -tread.inertia * gains[i] : torque[0];
    }
    PointTerms push;
    push.set(0, support.acceleration + Point{0, world.gravity});
    const auto forces = forcesOfBoth(normals, push, support.drags(), torque, 1);
    support.rimRate = (forces[0].friction[0] + forces[1].friction[0]) / tread.inertia;
    const double noise = gripNoise(support, world);
    for (std::size_t i = 0; i < 2; ++i) {
        const double normal = forces[i].normal[0];
        const double slip = support.slipOn(*support.contacts[i]);
        const int sense = support.slips[i];
        const bool holds = std::abs(slip) > doubt ? sense * slip > 0
                           : sense == 0 ? std::abs(forces[i].friction[0]) <= tread.friction * normal + noise
                                        : sense * (gains[i] + support.rimRate) >= -noise / tread.inertia;
        if (!holds || !(normal > 0) || std::isinf(normal)) {
            return std::nullopt;
        }
    }
    for (std::size_t i = 0; i < 2; ++i) {
        if (const double slip = support.slipOn(*support.contacts[i]); support.slips[i] * slip <= 0) {
            support.tread.rim -= slip;
        }
    }
    return support;
}

/// The faces leave the ball only its spin. Where the law allows several answers, the first here is taken.
std::optional<Support> rubbingBoth(Support support, const World& world, double doubt) {
    // Friction could also hold a still ball under any strain between the faces. It is taken to have none.
    if (support.movesAsOne() && std::abs(support.tread.rim) <= doubt) {
        support.tread.rim = 0;
        return support.isPressed(world.gravity) ? std::optional(support) : std::nullopt;
    }
    constexpr std::array<std::array<int, 2>, 8> senses{
        {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
    for (const std::array<int, 2> slips : senses) {
        support.slips = slips;
        if (const auto found = ifConsistent(support, world, doubt)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Support> withFriction(Support support, const World& world, double doubt) {
    doubt = std::max(doubt, slipNoise(support, world));
    return support.count == 1 ? rubbingOne(support, world, doubt) : rubbingBoth(support, world, doubt);
}

double slipNoise(const Support& support, const World& world) {
    return 0x1p-47 * (paceOf(support.velocity) + std::abs(support.tread.rim) + world.shakeSpeed +
                      std::sqrt(world.acceleration * world.tolerance.size));
}

double gripNoise(const Support& support, const World& world) {
    return 0x1p-48 * (1 + support.tread.friction) *
           (world.acceleration + std::abs(support.contacts[0]->demand(support.velocity)));
}

std::array<FaceForces, 2> forcesOfBoth(const std::array<PointTerms, 2>& normals, const PointTerms& push,
                                       std::array<double, 2> drags, const Terms& torque, std::size_t count) {
    const bool rolls = (drags[0] == 0) != (drags[1] == 0);
    const std::size_t rolling = drags[0] == 0 ? 0 : 1;
    // What a unit of each normal force adds, with the friction that it brings on both faces.
    std::array<PointTerms, 2> ways;
    PointTerms rest;
    Terms determinant{};
    std::array<FaceForces, 2> forces;
    for (std::size_t k = 0; k < count; ++k) {
        for (std::size_t i = 0; i < 2; ++i) {
            ways[i].set(k, normals[i][k] +
                               alongFace(normals[i][k] - (rolls ? normals[rolling][k] : Point())) * drags[i]);
        }
        rest.set(k, push[k] - (rolls ? alongFace(scaledTerm(normals[rolling], torque, k)) : Point()));
        determinant[k] = crossTerm(ways[0], ways[1], k);
        forces[0].normal[k] = quotientTerm(crossTerm(rest, ways[1], k), determinant, forces[0].normal, k);
        forces[1].normal[k] = quotientTerm(crossTerm(ways[0], rest, k), determinant, forces[1].normal, k);
        for (std::size_t i = 0; i < 2; ++i) {
            forces[i].friction[k] = drags[i] * forces[i].normal[k];
        }
        if (rolls) {
            forces[rolling].friction[k] = torque[k] - forces[1 - rolling].friction[k];
        }
    }
    return forces;
}

} // namespace bouncelab::arena
