#include "core/systems/arena/release.h"

#include "core/systems/arena/contact.h"

namespace bouncelab::arena {
namespace {

std::vector<Contact> wallsWithin(const World& world, Point position, double radius, Instant now,
                                 double depth) {
    std::vector<Contact> contacts = contactsOf(world, position, radius, now, -depth);
    std::erase_if(contacts, [](const Contact& contact) { return contact.element->exit.has_value(); });
    return contacts;
}

/// The normal of the side that a point on a face belongs to.
Point sideOf(const Contact& contact, const World& world, const Body& body) {
    const Point normal = contact.near.normal;
    const Point relative = body.velocity - contact.wall.velocity;
    // Each of these speaks for the normal if it is above 1, and against it if it is below −1.
    for (const double vote :
         {contact.near.distance / world.tolerance.margin() * std::abs(dot(normal, contact.near.away)),
          dot(relative, normal) / (1e-12 * norm(relative)), world.gravity > 0 ? normal.y * 1e9 : 0,
          contact.near.curvature * world.tolerance.size * 1e9,
          dot(middleOf(world.box) - body.position, normal) / world.tolerance.skin()}) {
        if (std::abs(vote) > 1) {
            return vote > 0 ? normal : -normal;
        }
    }
    return normal;
}

} // namespace

const Element* overlapped(const World& world, const Body& body, Instant now) {
    if (body.radius <= 2 * world.tolerance.skin()) {
        return nullptr;
    }
    const auto walls =
        wallsWithin(world, world.wrapped(body.position), body.radius, now, 4 * world.tolerance.margin());
    return walls.empty() ? nullptr : std::ranges::min(walls, {}, &Contact::gap).element;
}

Body startOf(const Starts& starts, std::size_t ball, const World& world, std::uint64_t mostDraws) {
    Body body = starts.body(ball);
    for (std::uint64_t draw = 1; starts.isRandom() && draw < mostDraws &&
                                 overlapped(world, body, {starts.releaseOf(ball)}) != nullptr;
         ++draw) {
        body = starts.body(ball, draw);
    }
    return body;
}

std::optional<Point> placeOfRelease(const World& world, const Body& body, Instant now) {
    const Tolerance tolerance = world.tolerance;
    if (body.radius > 2 * tolerance.skin()) {
        return overlapped(world, body, now) == nullptr ? std::optional(body.position) : std::nullopt;
    }
    const auto isClear = [&](Point place) {
        return wallsWithin(world, place, body.radius, now, tolerance.margin()).empty();
    };
    if (isClear(body.position)) {
        return body.position;
    }
    // First the places that just touch one side, or two.
    std::vector<std::pair<Point, double>> sides;
    for (const Contact& wall : wallsWithin(world, body.position, body.radius, now, -tolerance.skin())) {
        if (!isDot(wall.face) && sides.size() < 16) {
            const Point side = sideOf(wall, world, body);
            sides.emplace_back(side, wall.reach - wall.near.distance * dot(side, wall.near.away));
        }
    }
    std::vector<Point> shifts;
    shifts.reserve(sides.size());
    for (const auto& [side, depth] : sides) {
        shifts.push_back(side * depth);
    }
    for (const auto& [first, firstDepth] : sides) {
        for (const auto& [second, secondDepth] : sides) {
            if (cross(first, second) > 1e-3) {
                shifts.push_back(withComponents(first, firstDepth, second, secondDepth));
            }
        }
    }
    for (const double distance : {4.0, 64.0, 1024.0}) {
        for (int turn = 0; turn < 16; ++turn) {
            shifts.push_back(turned(unit(body.velocity), heading(turn * std::numbers::pi / 8)) *
                             (distance * tolerance.skin()));
        }
    }
    const auto found =
        std::ranges::find_if(shifts, [&](Point shift) { return isClear(body.position + shift); });
    return found == shifts.end() ? std::nullopt : std::optional(body.position + *found);
}

} // namespace bouncelab::arena
