#pragma once

#include "core/measure/floor_choice.h"

namespace bouncelab {

/// A track from a film is smooth, so its scatter tells little of its errors. This widens them for what a fit
/// absorbs: a centre that a shadow or a mark pulls aside for a while, and a tilt, a drift or a drag that is
/// too weak to be shown. `diameter` is the ball's, in the units of the points.
void widenForFilm(FloorFit& best, Points points, double diameter);

} // namespace bouncelab
