#include "core/io/window_state.h"

#include "core/analysis/settings.h"
#include "core/engine/errors.h"
#include "core/io/numbers.h"
#include "core/io/translation.h"

#include <QStringList>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bouncelab {
namespace {

constexpr std::array<std::string_view, 5> sideNames{"left", "right", "top", "bottom", "floating"};

ParameterSpec zoomSpec(const std::string& chart) {
    return {.key = chart + "_zoom",
            .label = Core::tr("Zoom"),
            .help = Core::tr("The left, right, bottom and top of what the chart shows; empty for all."),
            .kind = ValueKind::Numbers,
            .fallback = std::vector<double>(),
            .limits = {-1e200, 1e200}};
}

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

ParameterTable withWindowState(ParameterTable view) {
    constexpr Interval times{0, 1e12};
    ParameterTable state{
        {.key = "paused",
         .label = Core::tr("Paused"),
         .help = Core::tr("Whether the window opens the scenario paused."),
         .kind = ValueKind::Flag,
         .fallback = false},
        {.key = "time",
         .label = Core::tr("Time"),
         .unit = "s",
         .help = Core::tr("The time at which the window opens the scenario."),
         .limits = times},
        {.key = "time_reached",
         .label = Core::tr("Time reached"),
         .unit = "s",
         .help = Core::tr("How far the curves then reach, if that is beyond the time."),
         .limits = times},
        {.key = "panels",
         .label = Core::tr("Panels"),
         .help = Core::tr("Where the open panels stand; empty leaves that to the window."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
        zoomSpec("residual"),
        zoomSpec("restitution"),
    };
    for (constexpr std::string_view prefix = "chart_"; const ParameterSpec& spec : view) {
        if (spec.key.starts_with(prefix)) {
            state.push_back(zoomSpec(spec.key.substr(prefix.size())));
        }
    }
    view.insert(view.end(), state.begin(), state.end());
    return view;
}

void checkWindowState(const Parameters& view) {
    for (const ParameterSpec& spec : view.table()) {
        if (spec.kind == ValueKind::Numbers && spec.key.ends_with("_zoom")) {
            zoomOf(view, spec.key);
        }
    }
    parsePlaces(view.text("panels"));
}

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
