#include "core/systems/arena/jam.h"

#include "core/base/numbers.h"

#include <fmt/ranges.h>

#include <set>

namespace bouncelab::arena {
namespace {

constexpr std::uint32_t strikesForWedge = 64;
constexpr std::uint32_t strikesForSqueeze = 16384;
constexpr std::uint32_t mostStrikes = 1U << 20U;

std::vector<Contact> contactsAround(const Ball& ball, const World& world, double radius) {
    const double way = world.shakeFrequency > 0 ? 2 * norm(ball.velocity) * briefTime(world) : 0;
    std::vector<Contact> contacts = contactsOf(world, ball.position, radius, ball.since, std::max(128 * world.tolerance.skin(), way));
    std::erase_if(contacts, [&](const Contact& one) { return one.element->exit || !one.isBeside(world.tolerance); });
    return contacts;
}

/// The two that face each other most squarely, if any do.
std::optional<std::array<const Contact*, 2>> jawsOf(std::span<const Contact> contacts) {
    std::optional<std::array<const Contact*, 2>> jaws;
    double least = 0;
    for (const Contact& one : contacts) {
        for (const Contact& other : contacts) {
            if (const double cosine = dot(one.near.normal, other.near.normal); cosine < least) {
                least = cosine;
                jaws = {&one, &other};
            }
        }
    }
    return jaws;
}

/// For two faces that move as one.
std::optional<Jam> leaveWedge(Ball& ball, const Contact& one, const Contact& other) {
    const Point across = unit(one.near.normal - other.near.normal);
    const double sine = cross(one.near.normal, other.near.normal);
    const Point inward = leftOf(across) * (sine > 0 ? -1 : 1);
    const double angle = std::abs(sine);
    const Point relative = ball.velocity - one.wall.velocity;
    const double speed = dot(relative, inward);
    const double restitution = std::sqrt(one.element->restitution * other.element->restitution);
    Point change;
    if (angle < 1e-9) {
        return restitution == 1 ? std::optional(Jam::Gap) : std::nullopt; // otherwise the rattle dies out
    }
    if (restitution == 1) {
        // Each bounce turns the velocity by the angle, until it points out again.
        change = angle < 1e-4 && speed > 0 ? inward * (-2 * speed) : Point();
    } else if (speed * (1 - restitution) > 4 * angle * std::abs(dot(relative, across)) && 4 * angle < 1 - restitution) {
        change = -relative; // inelastic collapse: the bounces add up to a full stop
    } else if (norm(relative) < 1e-100) {
        change = -relative; // the same, reached one bounce at a time
    }
    if (change != Point()) {
        ball.velocity = ball.velocity + change;
        ball.work += dot(change, one.wall.velocity);
        ball.next = Ball::Next::Settle;
    }
    return std::nullopt;
}

} // namespace

std::optional<Jam> inspectJam(Ball& ball, const World& world, double radius) {
    if (ball.strikes % strikesForWedge != 0) {
        return std::nullopt;
    }
    if (ball.strikes >= mostStrikes) {
        return Jam::Endless;
    }
    const std::vector<Contact> contacts = contactsAround(ball, world, radius);
    const auto jaws = jawsOf(contacts);
    if (!jaws) {
        return std::nullopt;
    }
    const auto [one, other] = *jaws;
    if (one->element->shake != other->element->shake) {
        return ball.strikes >= strikesForSqueeze ? std::optional(Jam::Squeezed) : std::nullopt;
    }
    return std::max(one->gap(), other->gap()) <= 128 * world.tolerance.skin() ? leaveWedge(ball, *one, *other) : std::nullopt;
}

std::string jamMessage(const Ball& ball, std::size_t number, double radius, const World& world, const Parameters& parameters) {
    std::set<std::uint32_t> pieces;
    for (const Contact& contact : contactsAround(ball, world, radius)) {
        if (pieces.size() < 4) {
            pieces.insert(contact.element->piece);
        }
    }
    std::vector<std::string> titles;
    titles.reserve(pieces.size());
    for (const std::uint32_t piece : pieces) {
        titles.push_back(pieceTitle(piece, parameters.records(keys::arena::pieces)[piece].text(keys::record::name)));
    }
    const std::string walls = fmt::format("{}", fmt::join(titles, Core::tr(" and ")));
    const std::string where = Core::tr("At t = {} s, ball {} at ({}, {})", roundedText(ball.since.time, 6), number,
                                       roundedText(ball.position.x, 6), roundedText(ball.position.y, 6));
    switch (ball.jam) {
    case Jam::Overlap:
        return Core::tr("{} finds no room to start beside {}. Move the start, or make the balls smaller.", where, walls);
    case Jam::Squeezed:
        return Core::tr("{} is squeezed by {}, and a rigid ball cannot give way. Leave it more room, or shake less.", where, walls);
    case Jam::Gap:
        return Core::tr("{} is in a gap exactly as wide as itself, at {}, and would bounce infinitely often. Widen the gap, or lower the restitution.", where, walls);
    case Jam::Endless:
        break;
    }
    return Core::tr("{} has met {} a million times without getting anywhere, so its motion has no answer. Move the start or a piece a little.", where, walls);
}

} // namespace bouncelab::arena
