#include "app/analyze_options.h"

namespace bouncelab {
namespace {

/// The key, less the instrument's prefix.
std::string nameOf(const InstrumentOption& option, const Instrument& instrument) {
    return optionName(std::string(option.key.name().substr(instrument.name.size() + 1)));
}

} // namespace

QList<QCommandLineOption> instrumentOptions(const Instrument& instrument) {
    const Parameters defaults(instrument.settings);
    QList<QCommandLineOption> list{{"zoom",
                                    instrument.zoomSetsRegion
                                        ? "the left, right, bottom and top of the region that is mapped"
                                        : "the left, right, bottom and top of what the image shows",
                                    "L,R,B,T"}};
    for (const InstrumentOption& option : instrument.options) {
        const auto* number = std::get_if<double>(&defaults.value(option.key));
        const std::string help =
            option.help +
            (number != nullptr && defaults.isSet(option.key) ? "; default: " + describe(*number) : "");
        list.emplace_back(QString::fromStdString(nameOf(option, instrument)), QString::fromStdString(help),
                          QString::fromLatin1(option.valueName));
    }
    return list;
}

void applyInstrumentOptions(const CommandLine& line, const Instrument& instrument, Scenario& scenario) {
    Parameters& settings = scenario.analysis;
    const Parameters inFile = settings;
    std::vector<KeyName> given;
    for (const InstrumentOption& option : instrument.options) {
        const std::string name = nameOf(option, instrument);
        if (!line.isSet(name.c_str())) {
            continue;
        }
        given.push_back(option.key);
        if (settings.spec(option.key).kind == ValueKind::Flag) {
            settings.set(option.key, true);
        } else {
            assignOption(settings, option.key, name, *line.value(name.c_str()));
        }
    }
    if (instrument.suitOptions != nullptr) {
        instrument.suitOptions(scenario, inFile, given);
    }
    if (const auto zoom = line.value("zoom")) {
        assignOption(scenario.view, zoomKey(instrument.name), "zoom", *zoom);
    }
    scenario.validate();
}

} // namespace bouncelab
