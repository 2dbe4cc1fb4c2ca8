#pragma once

// Films and sounds in local files. Each function throws InputError, whose message does not name the file.

#include "core/media/decoders.h"

#include <cmath>

namespace bouncelab {

/// Null if the file holds only sound.
std::unique_ptr<Film> openFilm(const std::string& path);

/// Of a sound file or a film, between these times, and at 48,000 samples a second or fewer. Slow work.
Sound readSound(const std::string& path, double from = 0, double to = HUGE_VAL);

} // namespace bouncelab
