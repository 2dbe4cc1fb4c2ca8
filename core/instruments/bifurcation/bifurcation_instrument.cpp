#include "core/instruments/bifurcation/bifurcation_instrument.h"

#include "core/base/errors.h"
#include "core/instruments/bifurcation/bifurcation.h"

#include <algorithm>

namespace bouncelab {
namespace {

ParameterTable bifurcationSettings() {
    return {
        wordSetting(keys::bifurcation::parameter, Core::phrase("Parameter"),
                    Core::phrase("The parameter to sweep, or a piece's number such as pieces.2.radius. Left "
                                 "empty, it is the strength of the drive, or else the start height.")),
        listSetting(keys::bifurcation::range, Core::phrase("Range"),
                    Core::phrase("The first and the last value. Left empty, they suit the parameter.")),
        wordSetting(keys::bifurcation::channel, Core::phrase("Plot"),
                    Core::phrase("What is plotted. Left empty, it suits the system.")),
        wholeSetting(keys::bifurcation::values, Core::phrase("Values"),
                     Core::phrase("How many values of the parameter are tried."), 400, {2, 10000}),
        wholeSetting(
            keys::bifurcation::transient, Core::phrase("Cycles dropped"),
            Core::phrase(
                "How many cycles of the drive, or typical flights, the motion gets to settle at each value."),
            200, {0, 1e6}),
        wholeSetting(keys::bifurcation::points, Core::phrase("Points each"),
                     Core::phrase("How many points are plotted for each value."), 100, {1, 100000}),
        {.key = keys::bifurcation::continues,
         .label = Core::phrase("Continue from the last"),
         .help = Core::phrase(
             "Start each value where the previous one ended, as when a knob is turned slowly. Otherwise "
             "each has the scenario's own start."),
         .kind = ValueKind::Flag,
         .fallback = false},
    };
}

/// The file's zoom belongs to the file's axes.
void dropOldAxes(Scenario& scenario, const Parameters& inFile, std::span<const KeyName> given) {
    if (bifurcationAxis.suitOptions(scenario.analysis, inFile, given) ||
        scenario.analysis.value(keys::bifurcation::channel) != inFile.value(keys::bifurcation::channel)) {
        scenario.view.set(zoomKey(bifurcationInstrument().name), zoomValue({}));
    }
}

const char* ignoredBySweep(const Scenario& scenario, const ParameterSpec& spec) {
    return bifurcationAxis.overrides(scenario, spec) ? "the sweep sets it" : nullptr;
}

Scenario withSweepPinned(Scenario scenario) {
    try {
        scenario.analysis = sweepOf(scenario).pinnedIn(scenario.analysis);
    } catch (const InputError&) {
        return scenario; // starting it will tell the user
    }
    return scenario;
}

} // namespace

const Instrument& bifurcationInstrument() {
    static const Instrument instrument{
        .name = "bifurcation",
        .title = Core::phrase("Bifurcation diagram"),
        .tabTitle = Core::phrase("Bifurcation"),
        .purpose = Core::phrase("How the lasting motion changes with a parameter."),
        .settings = bifurcationSettings(),
        .options =
            {
                {keys::bifurcation::parameter, "KEY",
                 "what is swept, such as gravity or pieces.2.radius; default: the drive's strength, or the "
                 "start height"},
                {keys::bifurcation::range, "FROM,TO", "the first and the last value"},
                {keys::bifurcation::channel, "KEY",
                 "what is plotted: a state column, energy, or a coordinate of the section"},
                {keys::bifurcation::values, "N", "how many values are tried"},
                {keys::bifurcation::transient, "N", "cycles dropped at each value"},
                {keys::bifurcation::points, "N", "points for each value"},
                {keys::bifurcation::continues, "", "starts each value where the previous one ended"},
            },
        .make = newAnalysis<BifurcationAnalysis>,
        .lengthOptions = "--transient and --points",
        .check = [](const Parameters& settings) { bifurcationAxis.check(settings); },
        .suitOptions = dropOldAxes,
        .whyIgnored = ignoredBySweep,
        .extremes = [](const Scenario& scenario) { return bifurcationAxis.ends(scenario); },
        .question = withSweepPinned,
        .clickHint = Core::phrase("Click to play a value."),
    };
    return instrument;
}

} // namespace bouncelab
