#pragma once

#include "core/media/decoders.h"

namespace bouncelab::decoding {

std::unique_ptr<Film> openFilm(const std::string& path);

} // namespace bouncelab::decoding
