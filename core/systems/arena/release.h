#pragma once

#include "core/systems/arena/contact.h"
#include "core/systems/arena/starts.h"

namespace bouncelab::arena {

/// Whether a ball overlaps no wall by more than rounding. A point overlaps nothing.
bool hasRoomAmongWalls(const World& world, const Body& body, Instant now);
/// For a ball that has no room.
const Element& mostOverlapped(const World& world, const Body& body, Instant now);

/// The start of a ball. A random one is drawn again while it overlaps a wall, up to `mostDraws` times.
Body startOf(const Starts& starts, std::size_t ball, const World& world, std::uint64_t mostDraws);

/// A point cannot hit an end. If it comes exactly along the piece, it passes a skin to one side, chosen as at
/// a start. Nothing if `end` is anything else that it has struck.
std::optional<Point> placeBesideEnd(const World& world, std::span<const Contact> contacts, const Contact& end,
                                    const Body& body, Instant now);

/// Where a ball's motion begins: at its start, or for a point on a piece a skin away from it. The side is
/// that to which it moves, or else the upper one. Nothing if there is no room.
std::optional<Point> placeOfRelease(const World& world, const Body& body, Instant now);

} // namespace bouncelab::arena
