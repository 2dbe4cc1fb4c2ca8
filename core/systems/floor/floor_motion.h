#pragma once

#include "core/systems/floor/floor.h"
#include "core/systems/vertical/piecewise_motion.h"

namespace bouncelab {

/// In the order of the floor's event kinds.
enum class FloorEvent : std::size_t { Bounce, Touch, Release, Rest, Lift };

/// Whether the ball arrives from a flight. A rest may also end a contact, or the tail of endless bounces.
bool isLanding(const Event& event, bool lastingContact);

/// The ball flies, is in contact, chatters to rest, or rides the floor. Energies are for one kilogram.
std::unique_ptr<PiecewiseMotion> floorMotion(const Floor& floor);

} // namespace bouncelab
