#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace bouncelab {

bool isPng(std::string_view bytes);
/// Judges by content. False for a pipe or a device, which a look would use up.
bool isPngFile(const std::string& path);

/// The text, as UTF-8, of the first text chunk with this keyword. No pixel is decoded.
/// Throws InputError if damage or the limit of `maxBytes` may be why there is none.
std::optional<std::string> pngText(std::string_view png, std::string_view keyword, std::size_t maxBytes);

} // namespace bouncelab
