#include "app/analyze_options.h"

#include "core/engine/errors.h"

#include <fmt/core.h>

namespace bouncelab {
namespace {

struct Option {
    Instrument instrument;
    const char* name; ///< The key, less the instrument's prefix.
    const char* valueName;
    const char* help;
};

using enum Instrument;

constexpr std::array options{
    Option{Poincare, "orbits", "N", "how many orbits are drawn, the scenario's own among them"},
    Option{Poincare, "points", "N", "points for each orbit"},
    Option{Poincare, "transient", "N", "points dropped at the start of each orbit"},
    Option{Poincare, "added", "X,Y,...", "points at which more orbits start"},
    Option{Map, "size", "N", "drop points across the map, and up it"},
    Option{Map, "bounces", "N", "bounces for each drop"},
    Option{Bifurcation, "parameter", "KEY",
           "what is swept; default: the drive's strength, or the start height"},
    Option{Bifurcation, "range", "FROM,TO", "the first and the last value"},
    Option{Bifurcation, "channel", "KEY",
           "what is plotted: a state column, energy, or a coordinate of the section"},
    Option{Bifurcation, "values", "N", "how many values are tried"},
    Option{Bifurcation, "transient", "N", "cycles dropped at each value"},
    Option{Bifurcation, "points", "N", "points for each value"},
    Option{Bifurcation, "continue", "", "starts each value where the previous one ended"},
};

std::string keyOf(const Option& option) {
    return fmt::format("{}_{}", infoOf(option.instrument).key, option.name);
}

} // namespace

QList<QCommandLineOption> instrumentOptions(Instrument instrument) {
    const Parameters defaults(analysisTable());
    QList<QCommandLineOption> list{{"zoom",
                                    instrument == Map
                                        ? "the left, right, bottom and top of the region that is mapped"
                                        : "the left, right, bottom and top of what the image shows",
                                    "L,R,B,T"}};
    for (const Option& option : options) {
        if (option.instrument == instrument) {
            const auto* number = std::get_if<double>(&defaults.value(keyOf(option)));
            const std::string help =
                option.help + (number != nullptr ? "; default: " + describe(*number) : "");
            list.emplace_back(QString::fromLatin1(option.name), QString::fromStdString(help),
                              QString::fromLatin1(option.valueName));
        }
    }
    return list;
}

void applyInstrumentOptions(const CommandLine& line, Instrument instrument, Scenario& scenario) {
    Parameters& settings = scenario.analysis;
    const Parameters given = settings;
    for (const Option& option : options) {
        if (option.instrument != instrument) {
            continue;
        }
        const std::string key = keyOf(option);
        if (settings.spec(key).kind == ValueKind::Flag) {
            settings.set(key, settings.flag(key) || line.isSet(option.name));
        } else if (const auto text = line.value(option.name)) {
            assignOption(settings, key, option.name, *text);
        }
    }
    // The file's range and zoom belong to the file's axes.
    const auto changed = [&](const char* key) { return settings.value(key) != given.value(key); };
    if (changed("bifurcation_parameter") && !given.text("bifurcation_parameter").empty() &&
        !line.isSet("range")) {
        settings.set("bifurcation_range", std::vector<double>());
    }
    if (changed("bifurcation_parameter") || changed("bifurcation_range") || changed("bifurcation_channel")) {
        scenario.view.set(zoomKey(Bifurcation), std::vector<double>());
    }
    if (const auto zoom = line.value("zoom")) {
        assignOption(scenario.view, zoomKey(instrument), "zoom", *zoom);
    }
    scenario.validate();
}

} // namespace bouncelab
