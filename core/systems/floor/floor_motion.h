#pragma once

#include "core/systems/floor/floor.h"
#include "core/systems/vertical/motion.h"

namespace bouncelab {

/// In the order of the floor's event kinds.
enum class FloorEvent : std::size_t { Bounce, Touch, Release, Rest, Lift };

/// The ball flies, is in contact, chatters to rest, or rides the floor. Energies are for one kilogram.
std::unique_ptr<Motion> floorMotion(const Floor& floor);

} // namespace bouncelab
