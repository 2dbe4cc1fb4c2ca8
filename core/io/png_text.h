#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace bouncelab {

/// The keyword of the text chunk in which an exported picture carries its scenario.
inline constexpr std::string_view scenarioKeyword = "bouncelab-scenario";

bool isPng(std::string_view bytes);
/// Judges by content. False for a pipe or a device, which a look would use up.
bool isPngFile(const std::string& path);

/// The picture with `text` (UTF-8) added as a compressed iTXt chunk.
std::string withPngText(std::string_view png, std::string_view keyword, std::string_view text);

/// The text, as UTF-8, of the first tEXt, zTXt or iTXt chunk with this keyword. No pixel is decoded.
/// Throws InputError if the file is damaged up to that chunk's end, or the text is over `maxBytes`.
std::optional<std::string> pngText(std::string_view png, std::string_view keyword, std::size_t maxBytes);

} // namespace bouncelab
