#pragma once

#include <string>
#include <string_view>

namespace bouncelab {

/// What becomes of text that is not Unicode.
enum class OlderText { Refused, Windows1252 };

/// Turns UTF-8, UTF-16 or UTF-32 into plain UTF-8. Throws InputError for what is no text.
std::string decodeText(std::string_view bytes, OlderText older = OlderText::Refused);

} // namespace bouncelab
