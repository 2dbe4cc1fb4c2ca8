#include "core/instruments/sweep/sweep_instrument.h"

#include "core/instruments/common/response.h"
#include "core/instruments/sweep/response_curve.h"
#include "core/scenario/view_keys.h"

#include <algorithm>

namespace bouncelab {
namespace {

bool isFrequency(const ParameterSpec& spec) {
    return spec.key.ends_with("frequency");
}

/// What a lesson on this system varies first.
std::string usualSweep(const Scenario& scenario) {
    std::vector<std::string> keys;
    for (const ParameterSpec* spec : sweepableParameters(scenario)) {
        if (isFrequency(*spec) && scenario.model->abilities.drivePeriod(scenario.parameters) > 0) {
            keys.push_back(spec->key);
        }
    }
    keys.insert(keys.end(), {"restitution", "mass"});
    return firstSweepable(scenario, keys);
}

ParameterTable sweepSettings() {
    return {
        wordSetting(keys::sweep::parameter, Core::phrase("Parameter"),
                    Core::phrase("The parameter to sweep. Left empty, it is the drive's frequency, the "
                                 "restitution or the mass.")),
        listSetting(keys::sweep::range, Core::phrase("Range"),
                    Core::phrase("The first and the last value. Left empty, they suit the parameter.")),
        wordSetting(keys::sweep::quantity, Core::phrase("Measure"),
                    Core::phrase("What is measured: period, amplitude, phase_lag, rebound_height or "
                                 "time_to_rest. Left empty, it suits the motion.")),
        wordSetting(keys::sweep::channel, Core::phrase("Of"),
                    Core::phrase("The coordinate whose swing is measured. Left empty, it is the height.")),
        wholeSetting(keys::sweep::values, Core::phrase("Values"),
                     Core::phrase("How many values of the parameter are tried."), 61, {2, 10000}),
        wholeSetting(keys::sweep::cycles, Core::phrase("Most cycles"),
                     Core::phrase("How many cycles of the drive, or typical flights, a value may take to "
                                  "settle or to come to rest."),
                     1000, {1, 1e6}),
        {.key = keys::sweep::bothWays,
         .label = Core::phrase("There and back"),
         .help =
             Core::phrase("Start each value where the previous one ended, as when a knob is turned slowly, "
                          "and then sweep back. That shows hysteresis."),
         .kind = ValueKind::Flag,
         .fallback = false},
    };
}

} // namespace

const VariedSetting& sweepAxis() {
    static constexpr VariedSetting axis{keys::sweep::parameter, keys::sweep::range, usualSweep,
                                        [](const Scenario& scenario, const ParameterSpec& spec) {
                                            // A resonance would be a spike in the slider's whole range.
                                            return isFrequency(spec) ? aroundValue(scenario, spec)
                                                                     : naturalRange(scenario, spec);
                                        }};
    return axis;
}

std::vector<Response> responsesOf(const Scenario& scenario, const Varied& varied) {
    using enum Response;
    const Model& model = *scenario.model;
    std::vector<Parameters> tried{scenario.parameters};
    for (const double end : {varied.from, varied.to}) {
        tried.push_back(aloneAt(scenario, {{&varied, end}}).value_or(scenario.parameters));
    }
    std::vector<Response> all{Period, Amplitude, PhaseLag, ReboundHeight, TimeToRest};
    const Response usual = model.abilities.drivePeriod(tried.back()) > 0 ? Amplitude
                           : varied.key().ends_with("restitution")       ? ReboundHeight
                                                                         : Period;
    std::ranges::stable_partition(all, [usual](Response response) { return response == usual; });
    std::erase_if(all, [&](Response response) {
        return std::ranges::none_of(
            tried, [&](const Parameters& values) { return hasResponse(model, values, response); });
    });
    return all;
}

std::vector<Quantity> coordinatesOf(const ModelInfo& info) {
    std::vector<Quantity> all{info.state[info.heightColumn]};
    for (std::size_t column = 0; column < info.state.size(); ++column) {
        if (column != info.heightColumn && info.rateColumn(column)) {
            all.push_back(info.state[column]);
        }
    }
    return all;
}

const Instrument& sweepInstrument() {
    static const Instrument instrument{
        .name = "sweep",
        .title = Core::phrase("Parameter sweep"),
        .tabTitle = Core::phrase("Sweep"),
        .purpose = Core::phrase("How period, amplitude or rebound depend on a parameter, beside theory."),
        .settings = sweepSettings(),
        .options =
            {
                {keys::sweep::parameter, "KEY",
                 "what is swept; default: the drive's frequency, restitution or mass"},
                {keys::sweep::range, "FROM,TO", "the first and the last value"},
                {keys::sweep::quantity, "NAME",
                 "period, amplitude, phase_lag, rebound_height or time_to_rest"},
                {keys::sweep::channel, "KEY", "the coordinate whose swing is measured; default: the height"},
                {keys::sweep::values, "N", "how many values are tried"},
                {keys::sweep::cycles, "N", "the most cycles that a value may take"},
                {keys::sweep::bothWays, "", "goes on from each value to the next, and then back"},
            },
        .make = newAnalysis<ResponseCurve>,
        .lengthOptions = "--cycles",
        .check = [](const Parameters& settings) { sweepAxis().check(settings); },
        .suitOptions =
            [](Scenario& scenario, const Parameters& inFile, std::span<const KeyName> given) {
                if (sweepAxis().suitOptions(scenario.analysis, inFile, given) ||
                    scenario.analysis.value(keys::sweep::quantity) != inFile.value(keys::sweep::quantity)) {
                    scenario.view.set(zoomKey(sweepInstrument().name), zoomValue({}));
                }
            },
        .whyIgnored = [](const Scenario& scenario, const ParameterSpec& spec) -> const char* {
            return sweepAxis().overrides(scenario, spec) ? "the sweep sets it" : nullptr;
        },
        .extremes = [](const Scenario& scenario) { return sweepAxis().ends(scenario); },
        .question = [](Scenario scenario) { return withPinned(std::move(scenario), {&sweepAxis()}); },
        .clickHint = Core::phrase("Click to play a value."),
    };
    return instrument;
}

} // namespace bouncelab
