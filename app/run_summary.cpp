#include "app/run_summary.h"

#include "app/json_summary.h"
#include "core/run/growth_fit.h"
#include "core/scenario/reversals.h"

#include <cmath>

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

void addTotals(Json& summary, const Totals& totals, double meanPressure) {
    summary["energy"] = toJson(totals.energy.total());
    summary["momentum"] = {toJson(totals.momentum.x), toJson(totals.momentum.y)};
    summary["temperature"] = toJson(totals.temperature);
    if (std::isfinite(meanPressure)) {
        summary["mean_pressure"] = toJson(meanPressure);
    }
}

} // namespace

void printRunSummary(const Run& run, const Recording& recording, double meanPressure,
                     const std::vector<std::string>& warnings) {
    const Scenario& scenario = run.scenario();
    Json summary{{"system", scenario.model->info.name},
                 {"duration", toJson(scenario.duration())},
                 {"balls", scenario.bodyCount()},
                 {"events", run.simulation().eventCount()}};
    if (const std::optional<Census> census = run.simulation().census()) {
        addCensus(summary, *census, run);
    }
    if (const std::optional<Totals> totals = run.simulation().totals()) {
        addTotals(summary, *totals, meanPressure);
    }
    const Curve& divergence = scenario.hasTwin() ? recording.pairDivergence : recording.meanDivergence;
    if (const auto fit = run.stage() ? fitGrowth(untilReversal(divergence.points(), scenario),
                                                 roomToDiverge(scenario, run.stage()->bounds()))
                                     : std::nullopt;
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
            if (key != keys::view::forcePiece || scenario.interacts()) {
                summary["view"][key.name()] = toJson(scenario.view.value(key));
            }
        }
    }
    printSummary(summary);
}

} // namespace bouncelab
