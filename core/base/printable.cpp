#include "core/base/printable.h"

#include <algorithm>

namespace bouncelab {

std::string printable(std::string_view text, std::size_t mostBytes) {
    std::size_t length = std::min(text.size(), mostBytes);
    while (length > 0 && length < text.size() &&
           (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return length < text.size() ? shown + "…" : shown;
}

} // namespace bouncelab
