#include "app/run_summary.h"

#include "app/idle_settings.h"
#include "app/json_summary.h"
#include "core/recording/growth_fit.h"

namespace bouncelab {

void printRunSummary(const Run& run, const Recording& recording, const std::vector<std::string>& warnings) {
    const Scenario& scenario = run.scenario();
    json::Members summary{{"system", json::of(scenario.model->info().name)},
                          {"duration", json::of(scenario.duration())},
                          {"balls", std::to_string(scenario.bodyCount())},
                          {"events", std::to_string(run.simulation().eventCount())}};
    const Curve& divergence = scenario.bodyCount() > 1 ? recording.meanDivergence : recording.pairDivergence;
    if (const auto fit = run.stage() ? fitGrowth(divergence.points(), run.stage()->bounds()) : std::nullopt;
        fit && fit->law == GrowthFit::Law::Exponential) {
        summary.emplace_back("growth_rate", json::of(fit->ratePerSecond().value));
        summary.emplace_back("growth_rate_error", json::of(fit->ratePerSecond().error));
    }
    if (recording.trustHorizon) {
        summary.emplace_back("trust_horizon", json::of(recording.trustHorizon->t));
    }
    summary.emplace_back("warnings", json::listOfTexts(warnings));
    summary.emplace_back("parameters", json::object(scenario.parameters));
    if (run.stage()) { // these choose what the charts, and the figures read from them, are of
        json::Members view;
        for (const char* key : chartedViewKeys) {
            view.emplace_back(key, json::of(scenario.view.value(key)));
        }
        summary.emplace_back("view", json::object(view));
    }
    json::printSummary(summary);
}

} // namespace bouncelab
