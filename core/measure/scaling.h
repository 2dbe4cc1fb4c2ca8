#pragma once

// A scale for heights in pixels, from something that the user knows; and what a wrong gravity betrays.

#include "core/measure/fit.h"

namespace bouncelab {

inline constexpr Interval earthlyGravity{8.8, 10.8}; ///< In m/s², with room for a rough scale.

/// Whether the heights are, or may be, pixels.
bool mayBePixels(const Readings& readings);

/// Whether `options` give the ball's size, the drop height of a track, or gravity as known.
bool asksForScale(const Readings& readings, const Parameters& options);
/// As fitReadings(), for such options. The errors include that of the scale.
FitResult fitToScale(const Readings& readings, const Parameters& options);

/// How many pixels make a unit of the fit's heights.
double pixelsPerUnit(const FitResult& fit, const Readings& readings);

/// A warning, if a bouncing ball falls so slowly that its film must be in slow motion. `gravity` is in the
/// readings' units.
std::optional<Remark> slowMotionShownBy(double gravity, const Readings& readings);

} // namespace bouncelab
