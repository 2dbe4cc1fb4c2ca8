#include "app/idle_settings.h"

#include "core/instruments/catalogue.h"
#include "core/instruments/common/following.h"
#include "core/scenario/record_paths.h"

#include <algorithm>

namespace bouncelab {
namespace {

using Reason = std::optional<std::string>;

Reason whyIdleParameter(const ParameterSpec& spec, const Scenario& scenario, const ScenarioUse& use) {
    const Model& model = *scenario.model;
    const Instrument* instrument = use.instrument;
    if (spec.looksOnly) {
        return "it changes only the scene in the window";
    }
    if (instrument != nullptr && instrument->whyIgnored != nullptr) {
        if (const char* reason = instrument->whyIgnored(scenario, spec)) {
            return reason;
        }
    }
    if (!spec.appliesTo(scenario.parameters)) {
        const bool appliesElsewhere =
            instrument == nullptr
                ? use.draws && scenario.view.flag(keys::view::compareModels)
                : instrument->extremes != nullptr &&
                      std::ranges::any_of(instrument->extremes(scenario),
                                          [&](const Parameters& values) { return spec.appliesTo(values); });
        return appliesElsewhere ? Reason() : "the other parameters leave no use for it";
    }
    // Where the middle ball's start must be worked out, any of the crowd's values may have a part in it.
    if (instrument != nullptr && model.abilities.startApart &&
        !model.abilities.middleAlone(scenario.parameters) &&
        (spec.key == model.info.ensembleKey || !spec.appliesTo(alone(model, scenario.parameters)))) {
        return "an instrument follows one ball at a time";
    }
    return std::nullopt;
}

/// `path` leads into a list that is not idle as a whole.
Reason whyIdleInRecord(const std::string& path, const Scenario& scenario, const ScenarioUse& use) {
    ParameterSpec spec = scenario.parameters.spec(path);
    spec.key = path;
    const Instrument* instrument = use.instrument;
    if (instrument != nullptr && instrument->whyIgnored != nullptr) {
        if (const char* reason = instrument->whyIgnored(scenario, spec)) {
            return reason;
        }
    }
    const auto applies = [&](const Parameters& values) { return spec.appliesTo(*recordAt(values, path)); };
    if (applies(scenario.parameters) || (instrument != nullptr && instrument->extremes != nullptr &&
                                         std::ranges::any_of(instrument->extremes(scenario), applies))) {
        return std::nullopt;
    }
    return "the other values of its record leave no use for it";
}

Reason whyIdleView(const std::string& key, const Scenario& scenario, const ScenarioUse& use) {
    const Instrument* instrument = use.instrument;
    if (instrument != nullptr ? key != zoomKey(instrument->name)
                              : std::ranges::count(chartedViewKeys, KeyName(key)) == 0) {
        return "it applies only to the window, or to another command";
    }
    if (!use.draws && (instrument == nullptr || !instrument->zoomSetsRegion)) {
        return instrument != nullptr ? "it frames only the picture of --image"
                                     : "it changes only the charts of --chart";
    }
    if (key == keys::view::forcePiece) {
        return scenario.interacts() ? Reason() : "only balls that collide have a chart of force";
    }
    if (scenario.interacts()) {
        return key == keys::view::partnerBall || key == keys::view::distance
                   ? "balls that collide are compared with a twin of their whole world"
                   : Reason();
    }
    const bool choosesBall = key == keys::view::followedBall || key == keys::view::partnerBall;
    if (const bool many = scenario.bodyCount() > 1; many ? key == keys::view::twinDistance : choosesBall) {
        return many ? "only a lone ball has a twin" : "there is only one ball";
    }
    return std::nullopt;
}

} // namespace

Reason whyIdle(const std::string& key, const Scenario& scenario, const ScenarioUse& use) {
    if (const ParameterSpec* spec = scenario.parameters.find(key.substr(0, key.find('.')))) {
        const Reason whole = whyIdleParameter(*spec, scenario, use);
        // A later --set may have replaced the record.
        return whole || recordAt(scenario.parameters, key) == nullptr ? whole
                                                                      : whyIdleInRecord(key, scenario, use);
    }
    if (scenario.view.find(key) != nullptr) {
        return whyIdleView(key, scenario, use);
    }
    for (const Instrument* owner : instruments()) {
        if (std::ranges::count(owner->options, KeyName(key), &InstrumentOption::key) > 0) {
            return owner == use.instrument ? Reason() : "it is a setting of analyze " + owner->name;
        }
    }
    return "it applies only to the window";
}

} // namespace bouncelab
