#include "core/systems/arena/release.h"

namespace bouncelab::arena {
namespace {

std::vector<Contact> wallsWithin(const World& world, Point position, double radius, Instant now,
                                 double depth) {
    std::vector<Contact> contacts = contactsOf(world, position, radius, now, -depth);
    std::erase_if(contacts, [](const Contact& contact) { return contact.element->exit.has_value(); });
    return contacts;
}

/// Ends at the first wall, since a ball may lie across thousands.
bool isClearOfWalls(const World& world, Point position, double radius, Instant now, double depth) {
    return contactsOf(world, position, radius, now, -depth, Sought::AnyWall).empty();
}

/// The normal of the side that a point on a face belongs to.
Point sideOf(const Proximity& near, const World& world, const Body& body) {
    const Point normal = near.normal;

    // Each of these speaks for the normal if it is above 1, and against it if it is below −1.
    for (const double vote :
         {near.distance / world.tolerance.margin() * std::abs(dot(normal, near.away)),
          dot(body.velocity, normal) / (1e-12 * norm(body.velocity)), world.gravity > 0 ? normal.y * 1e9 : 0,
          near.curvature * world.tolerance.size * 1e9,
          dot(middleOf(world.box) - body.position, normal) / world.tolerance.skin()}) {
        if (std::abs(vote) > 1) {
            return vote > 0 ? normal : -normal;
        }
    }
    return normal;
}

} // namespace

bool hasRoomAmongWalls(const World& world, const Body& body, Instant now) {
    return body.radius <= 2 * world.tolerance.skin() ||
           isClearOfWalls(world, world.wrapped(body.position), body.radius, now,
                          4 * world.tolerance.margin());
}

const Element& mostOverlapped(const World& world, const Body& body, Instant now) {
    const auto walls =
        wallsWithin(world, world.wrapped(body.position), body.radius, now, 4 * world.tolerance.margin());
    return *std::ranges::min(walls, {}, &Contact::gap).element;
}

Body startOf(const Starts& starts, std::size_t ball, const World& world, std::uint64_t mostDraws) {
    Body body = starts.body(ball);
    for (std::uint64_t draw = 1; starts.isDrawn(ball) && draw < mostDraws &&
                                 !hasRoomAmongWalls(world, body, {starts.releaseOf(ball)});
         ++draw) {
        body = starts.body(ball, draw);
    }
    return body;
}

std::optional<Point> placeBesideEnd(const World& world, std::span<const Contact> contacts, const Contact& end,
                                    const Body& body, Instant now) {
    const Tolerance tolerance = world.tolerance;
    if (!isDot(end.face) || end.reach > tolerance.skin()) {
        return std::nullopt;
    }
    const Point way = unit(body.velocity - end.wall.velocity);
    const double offset = cross(way, end.near.away) * end.near.distance;
    Point side = leftOf(way) * (offset < 0 ? -1 : 1);
    for (const Contact& contact : contacts) {
        if (!isDot(contact.face)) {
            if (std::abs(dot(way, contact.near.normal)) > 1e-9) {
                return std::nullopt;
            }
            side = std::abs(offset) < tolerance.margin()
                       ? sideOf({.normal = contact.near.normal, .curvature = contact.near.curvature}, world,
                                {body.position})
                       : side;
        }
    }
    const Point place = body.position + side * (end.reach - offset * dot(side, leftOf(way)));
    return isClearOfWalls(world, place, body.radius, now, tolerance.margin()) ? std::optional(place)
                                                                              : std::nullopt;
}

std::optional<Point> placeOfRelease(const World& world, const Body& body, Instant now) {
    const Tolerance tolerance = world.tolerance;
    if (body.radius > 2 * tolerance.skin()) {
        return hasRoomAmongWalls(world, body, now) ? std::optional(body.position) : std::nullopt;
    }
    const auto isClear = [&](Point place) {
        return isClearOfWalls(world, place, body.radius, now, tolerance.margin());
    };
    if (isClear(body.position)) {
        return body.position;
    }
    // First the places that just touch one side, or two.
    std::vector<std::pair<Point, double>> sides;
    for (const Contact& wall : wallsWithin(world, body.position, body.radius, now, -tolerance.skin())) {
        if (!isDot(wall.face) && sides.size() < 16) {
            const Point side = sideOf(wall.near, world, body);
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
