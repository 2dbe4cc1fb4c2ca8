#include "core/scenario/panel_place.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/translation.h"

#include <QStringList>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace bouncelab {
namespace {

constexpr std::array<std::string_view, 5> sideNames{"left", "right", "top", "bottom", "floating"};

std::optional<PanelPlace> parsePlace(const QString& text) {
    constexpr int firstPanel = 5;
    constexpr double farthest = 1e4; // percent; a floating panel may be on another screen
    const QStringList words = text.simplified().split(u' ');
    const auto* side = std::ranges::find(sideNames, words.front().toStdString());
    if (words.size() <= firstPanel || side == sideNames.end()) {
        return std::nullopt;
    }
    std::array<double, 4> numbers{};
    for (int i = 1; i < firstPanel; ++i) {
        const auto number = plainNumber(words[i].toStdString());
        if (!number || std::abs(*number) > farthest) {
            return std::nullopt;
        }
        numbers.at(i - 1) = *number;
    }
    const auto [left, top, width, height] = numbers;
    PanelPlace place{static_cast<PanelPlace::Side>(side - sideNames.begin()),
                     {{left, left + width}, {top, top + height}}};
    for (const QString& word : words.mid(firstPanel)) {
        const bool front = word.startsWith(u'*');
        place.front = front ? place.panels.size() : place.front;
        place.panels.push_back(word.mid(front ? 1 : 0).toStdString());
    }
    return width > 0 && height > 0 ? std::optional(place) : std::nullopt;
}

} // namespace

std::string placesText(const std::vector<PanelPlace>& places) {
    std::vector<std::string> entries;
    for (auto [side, box, panels, front] : places) {
        if (panels.size() > 1) {
            panels.at(front) = fmt::format("*{}", panels.at(front));
        }
        entries.push_back(fmt::format("{} {:.2f} {:.2f} {:.2f} {:.2f} {}",
                                      sideNames.at(static_cast<std::size_t>(side)), box.x.low, box.y.low,
                                      box.x.length(), box.y.length(), fmt::join(panels, " ")));
    }
    return fmt::format("{}", fmt::join(entries, "; "));
}

std::vector<PanelPlace> parsePlaces(const std::string& text) {
    std::vector<PanelPlace> places;
    for (const QString& entry : QString::fromStdString(text).trimmed().split(u';', Qt::SkipEmptyParts)) {
        const auto place = parsePlace(entry);
        if (!place) {
            throw InputError(Core::tr(
                "\"panels\" holds {}; each entry must be a side ({}), then left, top, width and height in "
                "percent of the window, then the names of panels",
                describe(entry.trimmed().toStdString()), fmt::join(sideNames, ", ")));
        }
        places.push_back(*place);
    }
    return places;
}

} // namespace bouncelab
