#pragma once

#include "core/systems/sheet/setup.h"

namespace bouncelab::sheet {

enum EventKind : std::size_t { Touch, Release, Off };
/// The order of Simulation::fields(). Until the ball comes down to the sheet, they have one cell.
enum FieldKind : std::size_t { Heights, Velocities };
/// The order of Simulation::readings(): the force of the cloth on the ball, and 1 once the motion has ended.
enum ReadingKind : std::size_t { PushX, PushY, PushZ, IsOff };

/// With `cells` across the frame, an even number.
std::unique_ptr<Simulation> makeSimulation(const Setup& setup, std::size_t cells);

} // namespace bouncelab::sheet
