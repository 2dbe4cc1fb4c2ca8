#pragma once

#include "core/systems/arena/faces.h"
#include "core/systems/arena/piece.h"
#include "core/systems/arena/tolerance.h"

namespace bouncelab::arena {

/// The faces of a piece in the order in which it runs, with a dot at each end or cusp. Of pegs, the first
/// one.
std::vector<Face> facesOf(const Piece& piece, Tolerance tolerance);

} // namespace bouncelab::arena
