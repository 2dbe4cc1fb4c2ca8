#pragma once

// What is found in a film or a sound is kept as a table, like any other measurement.

#include "core/film/track.h"

#include <span>
#include <string>
#include <string_view>

namespace bouncelab {

/// Its columns are t, x, y and the shake.
std::string trackText(const FilmTrack& track);
/// The reverse. Throws InputError.
FilmTrack trackIn(std::string_view text);

std::string impactsText(std::span<const double> times);

} // namespace bouncelab
