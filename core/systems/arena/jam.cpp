#include "core/systems/arena/jam.h"

#include "core/base/numbers.h"

#include <fmt/ranges.h>

#include <set>

namespace bouncelab::arena {
namespace {

constexpr std::uint32_t strikesForSqueeze = 16384;
constexpr std::uint32_t mostStrikes = 1U << 24U;
constexpr double parallel = 1e-9; // radians

std::vector<Contact> contactsAround(const Ball& ball, const World& world, double radius) {
    const double way = 2 * norm(ball.velocity) * briefTime(world);
    std::vector<Contact> contacts =
        contactsOf(world, ball.position, radius, ball.since, std::max(128 * world.tolerance.skin(), way));
    std::erase_if(contacts,
                  [&](const Contact& one) { return one.element->exit || !one.isBeside(world.tolerance); });
    return contacts;
}

bool moveAsOne(std::span<const Contact> contacts) {
    return std::ranges::all_of(
        contacts, [&](const Contact& one) { return one.element->shake == contacts.front().element->shake; });
}

/// The two that face each other most squarely, if any do.
std::optional<std::array<const Contact*, 2>> jawsOf(std::span<const Contact> contacts, const World& world) {
    std::optional<std::array<const Contact*, 2>> jaws;
    double least = 0;
    for (const Contact& one : contacts) {
        for (const Contact& other : contacts) {
            if (const double cosine = dot(one.near.normal, other.near.normal);
                cosine < least && one.isBeside(world.tolerance) && other.isBeside(world.tolerance)) {
                least = cosine;
                jaws = {&one, &other};
            }
        }
    }
    return jaws;
}

} // namespace

std::optional<WedgeImpact> wedgeImpact(const World& world, std::span<const Contact> contacts, Point velocity,
                                       const Tread& tread, bool isElastic) {
    // With friction, even a blunt corner can take all of a ball's motion at one instant. Without gravity,
    // nothing else would end that.
    if (const Point left = velocity - contacts.front().wall.velocity;
        tread.friction > 0 && contacts.size() > 1 && moveAsOne(contacts) &&
        paceOf(left) + std::abs(tread.rim) < 1e-9 * world.tolerance.noise()) {
        return WedgeImpact{-left, contacts.front().wall.velocity, 0};
    }
    const auto jaws = jawsOf(contacts, world);
    if (!jaws || (*jaws)[0]->element->shake != (*jaws)[1]->element->shake) {
        return std::nullopt;
    }
    const auto [one, other] = *jaws;
    const Point across = unit(one->near.normal - other->near.normal);
    const double sine = cross(one->near.normal, other->near.normal);
    const Point inward = leftOf(across) * (sine > 0 ? -1 : 1);
    const double angle = std::abs(sine);
    const Point relative = velocity - one->wall.velocity;
    const double speed = dot(relative, inward);
    const double loss =
        isElastic ? 0 : 1 - std::sqrt(one->element->restitution * other->element->restitution);
    if (angle < parallel || speed <= 0) {
        return std::nullopt;
    }
    // The normal impulses that end the inward motion add up to 2·speed/angle, and their friction brakes the
    // spin.
    const double braking = tread.friction * 2 * speed / angle / tread.inertia;
    const double spinLeft = braking > 0 ? std::max(0.0, 1 - braking / std::abs(tread.rim)) : 1;
    const WedgeImpact stop{-relative, one->wall.velocity, spinLeft};
    const bool hasDiedOut = dot(relative, relative) < 64 * crawlSquared(world, 0, 0) + 1e-200;
    if (loss == 0) {
        // Each bounce turns the velocity by the angle, until it points out again. Friction adds to half the
        // angle on the way in, and takes from it on the way out.
        const bool isSlow = angle < 4e-3 && std::pow(angle * speed, 2) < 64 * crawlSquared(world, 0, 0);
        const double energyLeft = (angle - 2 * tread.friction) / (angle + 2 * tread.friction);
        if (angle < 1e-4 || isSlow) {
            return energyLeft > 0 ? WedgeImpact{inward * (-(1 + std::sqrt(energyLeft)) * speed),
                                                stop.wallVelocity, spinLeft}
                                  : stop;
        }
        return energyLeft <= 0 && hasDiedOut ? std::optional(stop) : std::nullopt;
    }
    // Inelastic collapse: the bounces add up to a full stop.
    const bool collapses = 4 * angle < loss && speed * loss > 4 * angle * std::abs(dot(relative, across));
    return collapses || hasDiedOut ? std::optional(stop) : std::nullopt;
}

std::optional<Jam> inspectJam(const Ball& ball, const World& world, double radius) {
    if (ball.strikes % strikesForGap != 0) {
        return std::nullopt;
    }
    if (ball.strikes >= mostStrikes) {
        return Jam::Endless;
    }
    const std::vector<Contact> contacts = contactsAround(ball, world, radius);
    if (ball.strikes >= strikesForSqueeze && isRough(world, radius) && !moveAsOne(contacts)) {
        return Jam::Locked;
    }
    const auto jaws = jawsOf(contacts, world);
    if (!jaws) {
        return std::nullopt;
    }
    const auto [one, other] = *jaws;
    if (one->element->shake != other->element->shake) {
        return ball.strikes >= strikesForSqueeze ? std::optional(Jam::Squeezed) : std::nullopt;
    }
    // With any loss, the rattle dies out.
    const bool rattles = std::abs(cross(one->near.normal, other->near.normal)) < parallel &&
                         one->element->restitution * other->element->restitution == 1;
    return rattles && std::max(one->gap(), other->gap()) <= 128 * world.tolerance.skin()
               ? std::optional(Jam::Gap)
               : std::nullopt;
}

std::string ballAt(double t, std::size_t number, Point place) {
    return Core::tr("At t = {} s, ball {} at ({}, {})", roundedText(t, 6), number, roundedText(place.x, 6),
                    roundedText(place.y, 6));
}

std::string jamMessage(const Ball& ball, std::size_t number, double radius, const World& world,
                       const Parameters& parameters) {
    std::set<std::uint32_t> pieces;
    for (const Contact& contact : contactsAround(ball, world, radius)) {
        if (pieces.size() < 4) {
            pieces.insert(contact.element->piece);
        }
    }
    std::vector<std::string> titles;
    titles.reserve(pieces.size());
    for (const std::uint32_t piece : pieces) {
        titles.push_back(pieceTitle(parameters, piece));
    }
    const std::string walls = fmt::format("{}", fmt::join(titles, Core::tr(" and ")));
    const std::string where = ballAt(ball.since.time, number, ball.position);
    switch (ball.jam) {
    case Jam::Overlap:
        return Core::tr("{} finds no room to start beside {}. Move the start, or make the balls smaller.",
                        where, walls);
    case Jam::Squeezed:
        return Core::tr(
            "{} is squeezed by {}, and a rigid ball cannot give way. Leave it more room, or shake less.",
            where, walls);
    case Jam::Locked:
        return Core::tr("{} is squeezed by {}. Friction keeps it from slipping out, and a rigid ball cannot "
                        "give way. Lower the friction, leave it more room, or shake the pieces alike.",
                        where, walls);
    case Jam::Gap:
        return Core::tr("{} is in a gap exactly as wide as itself, at {}, and would bounce infinitely often. "
                        "Widen the gap, or lower the restitution.",
                        where, walls);
    case Jam::Endless:
        break;
    }
    return Core::tr("{} has met {} millions of times without getting anywhere, so its motion has no answer. "
                    "Move the start or a piece a little.",
                    where, walls);
}

} // namespace bouncelab::arena
