#pragma once

#include <string>
#include <string_view>

namespace bouncelab {

/// With spaces for control codes, so that it stays on one line and cannot steer a terminal. If it has more
/// than `mostBytes`, it is cut between two characters of UTF-8, and ends with an ellipsis.
std::string printable(std::string_view text, std::size_t mostBytes = std::string_view::npos);

} // namespace bouncelab
