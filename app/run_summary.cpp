#include "app/run_summary.h"

#include "app/json_summary.h"
#include "core/run/growth_fit.h"

namespace bouncelab {

void printRunSummary(const Run& run, const Recording& recording, const std::vector<std::string>& warnings) {
    const Scenario& scenario = run.scenario();
    Json summary{{"system", scenario.model->info.name},
                 {"duration", toJson(scenario.duration())},
                 {"balls", scenario.bodyCount()},
                 {"events", run.simulation().eventCount()}};
    const Curve& divergence = scenario.bodyCount() > 1 ? recording.meanDivergence : recording.pairDivergence;
    if (const auto fit = run.stage() ? fitGrowth(divergence.points(), run.stage()->bounds()) : std::nullopt;
        fit && fit->law == GrowthFit::Law::Exponential) {
        summary["growth_rate"] = toJson(fit->ratePerSecond().value);
        summary["growth_rate_error"] = toJson(fit->ratePerSecond().error);
    }
    if (recording.trustHorizon) {
        summary["trust_horizon"] = toJson(recording.trustHorizon->t);
    }
    summary["warnings"] = warnings;
    summary["parameters"] = toJson(scenario.parameters);
    if (run.stage()) { // these choose what the charts, and the figures read from them, are of
        for (const KeyName key : chartedViewKeys) {
            summary["view"][key.name()] = toJson(scenario.view.value(key));
        }
    }
    printSummary(summary);
}

} // namespace bouncelab
