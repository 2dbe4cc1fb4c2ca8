#pragma once

#include <string>
#include <string_view>

namespace bouncelab {

/// Lowers A to Z alone, in every locale, and leaves all other bytes as they are.
std::string lowerCase(std::string_view text);

} // namespace bouncelab
