#include "core/measure/found_tables.h"

#include "core/base/translation.h"
#include "core/measure/table.h"

#include <cmath>

namespace bouncelab {

std::string trackText(const FilmTrack& track) {
    std::string text = "t (s),x (px),y (px),shake x (px),shake y (px)\n";
    for (const auto& [time, place, shake] : track) {
        text += fmt::format("{:.6f},{:.2f},{:.2f},{:.2f},{:.2f}\n", time, place.x, place.y, shake.x, shake.y);
    }
    return text;
}

FilmTrack trackIn(std::string_view text) {
    const Table table = readTable(text, Parameters(readingOptions()));
    if (table.columns.size() != 5) {
        throw InputError(Core::tr("the track of a film must have 5 columns; found {}", table.columns.size()));
    }
    FilmTrack track;
    for (std::size_t row = 0; row < table.lines.size(); ++row) {
        const auto at = [&](std::size_t column) { return table.columns[column].values[row]; };
        if (std::isfinite(at(0) + at(1) + at(2) + at(3) + at(4))) {
            track.push_back({at(0), {at(1), at(2)}, {at(3), at(4)}});
        }
    }
    return track;
}

std::string impactsText(std::span<const double> times) {
    std::string text = "Impact time (s)\n";
    for (const double time : times) {
        text += fmt::format("{:.5f}\n", time);
    }
    return text;
}

} // namespace bouncelab
