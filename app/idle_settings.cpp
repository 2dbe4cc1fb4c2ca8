#include "app/idle_settings.h"

#include "core/analysis/following.h"
#include "core/analysis/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace bouncelab {
namespace {

using Reason = std::optional<std::string>;

Reason whyIdleParameter(const ParameterSpec& spec, const Scenario& scenario, const ScenarioUse& use) {
    const Model& model = *scenario.model;
    if (spec.looksOnly) {
        return "it changes only the scene in the window";
    }
    const auto appliesTo = [&](const Parameters& values) {
        return spec.applies == nullptr || spec.applies(values);
    };
    if (use.instrument == Instrument::Bifurcation) {
        const Sweep sweep = sweptRange(scenario);
        if (sweep.parameter == &spec) {
            return scenario.analysis.numbers("bifurcation_range").empty() ? Reason() : "the sweep sets it";
        }
        // The sweep itself may switch on what it belongs to.
        if (!appliesTo(scenario.parameters) &&
            std::ranges::any_of(std::array{sweep.from, sweep.to}, [&](double end) {
                return appliesTo(scenario.parameters.with(sweep.parameter->key, end));
            })) {
            return std::nullopt;
        }
    }
    if (!appliesTo(scenario.parameters)) {
        const bool chartsOtherModels = !use.instrument && use.draws && scenario.view.flag("compare_models");
        return chartsOtherModels ? Reason() : "the other parameters leave no use for it";
    }
    if (use.instrument &&
        (spec.key == model.info().ensembleKey || !appliesTo(alone(model, scenario.parameters)))) {
        return "an instrument follows one ball at a time";
    }
    if (use.instrument == Instrument::Map && spec.key == model.info().twinKey) {
        return "each drop of the map has its own";
    }
    if (spec.key == "precision" &&
        (use.instrument == Instrument::Lyapunov || use.instrument == Instrument::Map)) {
        return "exponents are always computed in double precision";
    }
    return std::nullopt;
}

Reason whyIdleView(const std::string& key, const Scenario& scenario, const ScenarioUse& use) {
    if (use.instrument ? key != zoomKey(*use.instrument)
                       : std::ranges::find(chartedViewKeys, key) == chartedViewKeys.end()) {
        return "it applies only to the window, or to another command";
    }
    if (!use.draws && use.instrument != Instrument::Map) {
        return use.instrument ? "it frames only the picture of --image"
                              : "it changes only the charts of --chart";
    }
    if (const bool many = scenario.bodyCount() > 1; many ? key == "twin_distance" : key.ends_with("_ball")) {
        return many ? "only a lone ball has a twin" : "there is only one ball";
    }
    return std::nullopt;
}

} // namespace

Reason whyIdle(const std::string& key, const Scenario& scenario, const ScenarioUse& use) {
    if (const ParameterSpec* spec = scenario.parameters.find(key)) {
        return whyIdleParameter(*spec, scenario, use);
    }
    if (scenario.view.find(key) != nullptr) {
        return whyIdleView(key, scenario, use);
    }
    if (key == "lyapunov_length" || scenario.analysis.spec(key).looksOnly) {
        return "it applies only to the window";
    }
    if (const std::string owner = key.substr(0, key.find('_')); instrumentNamed(owner) != use.instrument) {
        return fmt::format("it is a setting of analyze {}", owner);
    }
    return std::nullopt;
}

} // namespace bouncelab
