#pragma once

#include "core/format/scenario_file.h"
#include "core/instruments/lyapunov/lyapunov.h"
#include "core/systems/catalogue.h"
#include "tests/support/checks.h"

namespace bouncelab::testing {

inline Scenario with(Scenario scenario, Changes changes) {
    for (const auto& [key, value] : changes) {
        for (Parameters* part : {&scenario.about, &scenario.parameters, &scenario.view, &scenario.analysis}) {
            if (part->find(key) != nullptr) {
                part->set(key, value);
            }
        }
    }
    scenario.validate();
    return scenario;
}

inline Scenario scenarioOf(const char* system, Changes changes = {}) {
    return with(newScenario(modelNamed(system)), changes);
}

inline Scenario preset(const std::string& name) {
    return loadScenario(BOUNCELAB_SOURCE_DIR "/resources/presets/" + name + ".bounce");
}

template <class Kind>
std::unique_ptr<Kind> computed(const Scenario& scenario) {
    auto analysis = std::make_unique<Kind>(scenario);
    analysis->compute({});
    return analysis;
}

inline Exponent exponentFor(const Scenario& scenario) {
    return computed<LyapunovAnalysis>(scenario)->result().growth.overall;
}

inline Value reported(const Analysis& analysis, std::string_view key) {
    const Summary summary = analysis.summary();
    return summary.at(std::ranges::find(summary, key, &Summary::value_type::first) - summary.begin()).second;
}

} // namespace bouncelab::testing
