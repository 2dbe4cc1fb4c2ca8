#pragma once

#include "core/media/decoders.h"

namespace bouncelab {

/// Loads the module at the first call. Throws std::runtime_error if it is missing.
const Decoders& decoders();

/// Throws InputError unless `path` names a plain file that can be read, and has something in it.
void requireContent(const std::string& path);

} // namespace bouncelab
