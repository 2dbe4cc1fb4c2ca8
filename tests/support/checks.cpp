#include "tests/support/checks.h"

#include "core/format/scenario_file.h"

#include <fmt/format.h>

#include <cmath>

namespace bouncelab::testing {

Parameters parametersOf(const Model& model, Changes changes) {
    Parameters parameters = changed(model.defaults(), changes);
    if (const auto problems = model.check(parameters); !problems.empty()) {
        throw InputError(problems.front().key + " " + problems.front().message);
    }
    return parameters;
}

Scenario scenarioOf(const Model& model, Changes changes) {
    Scenario scenario = newScenario(model);
    scenario.parameters = parametersOf(model, changes);
    return scenario;
}

std::string miss(double actual, double expected, double tolerance) {
    if (std::abs(actual - expected) <= tolerance) {
        return {};
    }
    return fmt::format("got {}, expected {} ± {}", actual, expected, tolerance);
}

} // namespace bouncelab::testing
