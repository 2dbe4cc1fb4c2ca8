#include "core/io/scenario_file.h"

#include "core/engine/errors.h"
#include "core/io/files.h"
#include "core/io/png_text.h"
#include "core/io/scenario_format.h"
#include "core/io/translation.h"
#include "core/measure/measurement.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bouncelab {
namespace {

std::string jsonText(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return nlohmann::json(*text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
    if (const auto* list = std::get_if<std::vector<double>>(&value)) {
        return fmt::format("[{}]", fmt::join(*list, ", "));
    }
    return describe(value);
}

std::string members(const Parameters& values, std::string_view indent) {
    std::vector<std::string> lines;
    for (const ParameterSpec& spec : values.table()) {
        lines.push_back(fmt::format("{}\"{}\": {}", indent, spec.key, jsonText(values.value(spec.key))));
    }
    return fmt::format("{}", fmt::join(lines, ",\n"));
}

/// A further member of the top level, with the comma before it.
std::string object(std::string_view key, const Parameters& values) {
    return fmt::format(",\n  \"{}\": {{\n{}\n  }}", key, members(values, "    "));
}

} // namespace

std::string scenarioText(const Scenario& scenario) {
    std::string text =
        fmt::format("{{\n  \"format\": \"bouncelab\",\n  \"version\": {},\n  \"system\": \"{}\",\n{}",
                    formatVersion, scenario.model->info().name, members(scenario.about, "  "));
    for (const auto& [key, part] : namedParts) {
        text += object(key, scenario.*part);
    }
    std::vector<std::string> pinned;
    pinned.reserve(scenario.pinned.size());
    for (const Parameters& run : scenario.pinned) {
        pinned.push_back(fmt::format("    {{\n{}\n    }}", members(run, "      ")));
    }
    if (!pinned.empty()) {
        text += fmt::format(",\n  \"pinned\": [\n{}\n  ]", fmt::join(pinned, ",\n"));
    }
    if (scenario.measurement || scenario.fit != Parameters(fitOptions())) {
        text += object("fit", scenario.fit);
    }
    const std::size_t bytesWithoutData = text.size();
    if (const auto& measurement = scenario.measurement) {
        Parameters stored(measurementTable());
        for (const ParameterSpec& spec : readingOptions()) {
            stored.set(spec.key, measurement->options.value(spec.key));
        }
        stored.set("name", measurement->name);
        stored.set("text", measurement->text);
        text += object("measurement", stored);
    }
    text += "\n}\n";
    if (text.size() > mostScenarioBytes) {
        constexpr auto mebibytes = mostScenarioBytes >> 20U;
        if (bytesWithoutData < text.size() / 2) {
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

void saveScenario(const Scenario& scenario, const std::string& path) {
    if (isPngFile(path)) {
        throw std::runtime_error(
            Core::tr("{}: cannot be written: it is a picture; choose another name", path));
    }
    writeFile(path, scenarioText(scenario));
}

} // namespace bouncelab
