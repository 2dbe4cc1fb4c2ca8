#include "core/analysis/settings.h"

#include "core/engine/errors.h"
#include "core/io/translation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

ParameterSpec whole(const char* key, const std::string& label, const std::string& help, double fallback,
                    Interval limits) {
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Integer,
            .fallback = fallback,
            .limits = limits};
}

ParameterSpec list(std::string key, const std::string& label, const std::string& help) {
    return {.key = std::move(key),
            .label = label,
            .help = help,
            .kind = ValueKind::Numbers,
            .fallback = std::vector<double>(),
            .limits = {-1e200, 1e200}};
}

ParameterSpec word(const char* key, const std::string& label, const std::string& help) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Text, .fallback = std::string()};
}

} // namespace

std::optional<Instrument> instrumentNamed(std::string_view key) {
    const auto* found = std::ranges::find(instruments, key, &InstrumentInfo::key);
    return found == instruments.end() ? std::nullopt : std::optional(found->instrument);
}

const ParameterTable& analysisTable() {
    static const ParameterTable table{
        whole("poincare_orbits", Core::tr("Orbits"),
              Core::tr(
                  "How many orbits are drawn: the scenario's own, and others that start where the picture is "
                  "emptiest."),
              80, {1, 2000}),
        whole("poincare_points", Core::tr("Points each"), Core::tr("How many points each orbit draws."), 1500,
              {1, 5e6}),
        whole("poincare_transient", Core::tr("Points dropped"),
              Core::tr("How many points at the start of each orbit are left out, while it settles."), 20,
              {0, 1e7}),
        list("poincare_added", Core::tr("Added orbits"),
             Core::tr("The points at which orbits were added, as x, y, x, y and so on.")),
        {.key = "poincare_play",
         .label = Core::tr("A click also plays"),
         .help = Core::tr("Whether a click, which adds an orbit, also plays it in the scene."),
         .kind = ValueKind::Flag,
         .fallback = true,
         .looksOnly = true},
        {.key = "lyapunov_length",
         .label = Core::tr("Run length"),
         .unit = Core::tr("× duration"),
         .help = Core::tr(
             "How many times the scenario's duration the window follows the ball for. A hundred times "
             "longer is about ten times more accurate."),
         .fallback = 1000.0,
         .limits = {1, 1e9}},
        whole("map_size", Core::tr("Pixels a side"),
              Core::tr("How many drop points there are across the map, and up it."), 512, {2, 2048}),
        whole("map_bounces", Core::tr("Bounces"), Core::tr("How many bounces each drop is followed for."),
              100, {1, 10000}),
        word("bifurcation_parameter", Core::tr("Parameter"),
             Core::tr("The parameter to sweep. Left empty, it is the strength of the drive, or else the "
                      "start height.")),
        list("bifurcation_range", Core::tr("Range"),
             Core::tr("The first and the last value. Left empty, they suit the parameter.")),
        word("bifurcation_channel", Core::tr("Channel"),
             Core::tr("What is plotted. Left empty, it suits the system.")),
        whole("bifurcation_values", Core::tr("Values"),
              Core::tr("How many values of the parameter are tried."), 400, {2, 10000}),
        whole(
            "bifurcation_transient", Core::tr("Cycles dropped"),
            Core::tr(
                "How many cycles of the drive, or typical flights, the motion gets to settle at each value."),
            200, {0, 1e6}),
        whole("bifurcation_points", Core::tr("Points each"),
              Core::tr("How many points are plotted for each value."), 100, {1, 100000}),
        {.key = "bifurcation_continue",
         .label = Core::tr("Continue from the last"),
         .help = Core::tr(
             "Start each value where the previous one ended, as when a knob is turned slowly. Otherwise "
             "each has the scenario's own start."),
         .kind = ValueKind::Flag,
         .fallback = false},
    };
    return table;
}

ParameterTable withInstrumentViews(ParameterTable view) {
    ParameterTable entries{{.key = "instrument",
                            .label = Core::tr("Instrument"),
                            .help = Core::tr("The chaos instrument that is open."),
                            .kind = ValueKind::Choice,
                            .fallback = std::string("none"),
                            .choices = {{"none", Core::tr("None")}}}};
    for (const InstrumentInfo& info : instruments) {
        entries.front().choices.push_back({info.key, info.title()});
        entries.push_back(
            list(zoomKey(info.instrument), Core::tr("Zoom"),
                 Core::tr("The left, right, bottom and top of what the instrument shows; empty for all.")));
    }
    view.insert(view.end(), entries.begin(), entries.end());
    return view;
}

void checkInstrumentLists(const Parameters& analysis, const Parameters& view) {
    for (const InstrumentInfo& info : instruments) {
        zoomOf(view, info.instrument);
    }
    if (const std::size_t count = analysis.numbers("poincare_added").size(); count % 2 != 0) {
        throw InputError(Core::tr(
            "\"poincare_added\" has a length of {}; it must hold two numbers for each orbit", count));
    }
    if (const std::size_t count = analysis.numbers("bifurcation_range").size(); count != 0 && count != 2) {
        throw InputError(Core::tr("\"bifurcation_range\" has a length of {}; it must be empty, or hold "
                                  "the first and the last value",
                                  count));
    }
}

std::string zoomKey(Instrument instrument) {
    return std::string(infoOf(instrument).key) + "_zoom";
}

std::optional<Box> zoomOf(const Parameters& view, Instrument instrument) {
    return zoomOf(view, zoomKey(instrument));
}

std::optional<Box> zoomOf(const Parameters& view, const std::string& key) {
    const std::vector<double>& edges = view.numbers(key);
    if (edges.empty()) {
        return std::nullopt;
    }
    const auto resolved = [](double low, double high) {
        return high - low > std::max(1e-12 * std::max(std::abs(low), std::abs(high)), 1e-200);
    };
    if (edges.size() != 4 || !resolved(edges[0], edges[1]) || !resolved(edges[2], edges[3])) {
        throw InputError(Core::tr(
            "\"{}\" is [{}]; it must be empty, or four numbers: left, right, bottom "
            "and top, with left below right and bottom below top",
            key,
            fmt::join(edges.begin(), edges.begin() + std::min<std::ptrdiff_t>(std::ssize(edges), 8), ", ")));
    }
    return Box{{edges[0], edges[1]}, {edges[2], edges[3]}};
}

} // namespace bouncelab
