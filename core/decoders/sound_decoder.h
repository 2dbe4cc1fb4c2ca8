#pragma once

#include "core/media/decoders.h"

namespace bouncelab::decoding {

Sound readSound(const std::string& path, double from, double to, const Attendant& attend);

} // namespace bouncelab::decoding
