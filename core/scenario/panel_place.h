#pragma once

#include "core/engine/parameters.h"

namespace bouncelab {

/// The place of one panel, or of several that are tabs.
struct PanelPlace {
    enum class Side { Left, Right, Top, Bottom, Floating };

    Side side = Side::Right;
    Box box; ///< In percent of the window, from its top left corner.
    std::vector<std::string> panels;
    std::size_t front = 0;
};

/// As the key "panels" holds them: "right 70 10 30 45 height; right 70 55 30 45 energy *phase".
std::string placesText(const std::vector<PanelPlace>& places);
/// Throws InputError.
std::vector<PanelPlace> parsePlaces(const std::string& text);

} // namespace bouncelab
