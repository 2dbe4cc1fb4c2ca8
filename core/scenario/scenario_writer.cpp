#include "core/scenario/scenario_text.h"

#include "core/base/errors.h"
#include "core/scenario/json_reader.h"
#include "core/scenario/parameter_json.h"

#include <nlohmann/json.hpp>

namespace bouncelab {
namespace {

std::size_t valuesIn(const nlohmann::ordered_json& json) {
    std::size_t count = 1;
    if (json.is_structured()) {
        for (const nlohmann::ordered_json& item : json) {
            count += valuesIn(item);
        }
    }
    return count;
}

} // namespace

std::string scenarioText(const Scenario& scenario) {
    nlohmann::ordered_json root{
        {"format", "bouncelab"}, {"version", formatVersion}, {"system", scenario.model->info.name}};
    root.update(toJson(scenario.about));
    for (const auto& [key, part] : namedParts) {
        root[key] = toJson(scenario.*part);
    }
    for (const auto& [key, part] : optionalParts) {
        if (scenario.*part != Parameters((scenario.*part).table())) {
            root[key] = toJson(scenario.*part);
        }
    }
    for (const Parameters& run : scenario.pinned) {
        root["pinned"].push_back(toJson(run));
    }
    if (scenario.attachment || scenario.fit != Parameters(scenario.fit.table())) {
        root["fit"] = toJson(scenario.fit);
    }
    if (scenario.attachment) {
        root["measurement"] = toJson(scenario.attachment->stored());
    }
    if (valuesIn(root) > mostJsonValues) {
        throw InputError(
            Core::tr("the scenario has more values than the limit of {}; shorten its lists", mostJsonValues));
    }
    std::string text = jsonText(root) + '\n';
    if (text.size() > mostScenarioBytes) {
        root.erase("measurement");
        constexpr auto mebibytes = mostScenarioBytes >> 20U;
        if (jsonText(root).size() < text.size() / 2) {
            throw InputError(
                Core::tr("with its measured data, the scenario is larger than the limit of {} MiB; "
                         "import fewer rows or columns",
                         mebibytes));
        }
        throw InputError(Core::tr(
            "the scenario is larger than the limit of {} MiB; shorten its title or notes", mebibytes));
    }
    return text;
}

} // namespace bouncelab
