#include "app/run_summary.h"

#include "app/json_summary.h"
#include "core/run/growth_fit.h"

namespace bouncelab {
namespace {

void addCensus(Json& summary, const Census& census, const Run& run) {
    summary["waiting"] = census.waiting;
    summary["inside"] = census.inside;
    summary["escaped"] = census.escaped;
    Json& exits = summary["exits"] = Json::array();
    if (census.exits.empty()) {
        return;
    }
    const Scenario& scenario = run.scenario();
    const std::shared_ptr<const Stage> stage =
        run.stage() ? run.stage() : scenario.model->stage(scenario.parameters, 0);
    for (const ExitPlace& exit : stage->exits()) {
        exits.push_back(
            {{"piece", exit.piece}, {"name", exit.name}, {"count", census.exits.at(exits.size())}});
    }
}

} // namespace

void printRunSummary(const Run& run, const Recording& recording, const std::vector<std::string>& warnings) {
    const Scenario& scenario = run.scenario();
    Json summary{{"system", scenario.model->info.name},
                 {"duration", toJson(scenario.duration())},
                 {"balls", scenario.bodyCount()},
                 {"events", run.simulation().eventCount()}};
    if (const std::optional<Census> census = run.simulation().census()) {
        addCensus(summary, *census, run);
    }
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
