#pragma once

#include <string>
#include <string_view>

namespace bouncelab {

/// Turns UTF-8 or UTF-16, with or without a byte-order mark, into plain UTF-8.
/// Throws InputError for anything else.
std::string decodeText(std::string_view bytes);

} // namespace bouncelab
