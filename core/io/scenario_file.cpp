#include "core/io/scenario_file.h"

#include "core/engine/errors.h"
#include "core/io/files.h"
#include "core/io/json_reader.h"
#include "core/io/numbers.h"
#include "core/io/png_text.h"
#include "core/io/translation.h"
#include "core/measure/measurement.h"
#include "core/systems/catalogue.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

constexpr int formatVersion = 1;
constexpr std::size_t maxFileBytes = std::size_t{16} << 20U;
constexpr std::size_t maxPictureBytes = std::size_t{512} << 20U;

struct NamedPart {
    const char* key;
    ScenarioPart part;
};

constexpr std::array namedParts{NamedPart{"parameters", &Scenario::parameters},
                                NamedPart{"view", &Scenario::view},
                                NamedPart{"analysis", &Scenario::analysis}};

std::optional<Value> valueOf(const nlohmann::json& json) {
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_array() &&
        std::all_of(json.begin(), json.end(), [](auto& item) { return item.is_number(); })) {
        return json.get<std::vector<double>>();
    }
    return std::nullopt;
}

std::string found(const nlohmann::json& json) {
    if (const auto value = valueOf(json)) {
        return describe(*value);
    }
    return json.is_null() ? "null" : json.is_array() ? Core::tr("a list") : Core::tr("an object");
}

void assign(Parameters& target, const std::string& key, const nlohmann::json& json) {
    const ParameterSpec& spec = target.spec(key);
    const auto value = valueOf(json);
    const bool quoted = json.is_string() && spec.kind != ValueKind::Text && spec.kind != ValueKind::Choice;
    if (!value || quoted) {
        throw InputError(Core::tr("\"{}\" is {}{}; it must be {}", key, quoted ? Core::tr("the text ") : "",
                                  found(json),
                                  allowedValues(spec) + (quoted ? Core::tr(", without quotes") : "")));
    }
    // A choice may be named by a number, as a count of digits is.
    const bool numbered =
        spec.kind == ValueKind::Choice && json.is_number() && !objection(spec, describe(*value));
    target.set(key, numbered ? describe(*value) : *value);
}

const nlohmann::json& required(const nlohmann::json& root, const char* key, std::string_view wanted) {
    if (!root.contains(key)) {
        throw InputError(Core::tr("the key \"{}\" is missing; it must be {}", key, wanted));
    }
    return root[key];
}

const Model& readHeader(const nlohmann::json& root) {
    if (!root.is_object() || !root.contains("format")) {
        throw InputError(Core::tr("this is not a Bounce Lab scenario: it lacks \"format\": \"bouncelab\""));
    }
    if (!root["format"].is_string() || root["format"].get<std::string>() != "bouncelab") {
        throw InputError(
            Core::tr("this is not a Bounce Lab scenario: \"format\" is {}; it must be \"bouncelab\"",
                     found(root["format"])));
    }
    const nlohmann::json& version = required(root, "version", "1");
    const double number = version.is_number() ? version.get<double>() : 0;
    if (number < 1 || std::floor(number) != number) {
        throw InputError(
            Core::tr("\"version\" is {}; it must be the number {}", found(version), formatVersion));
    }
    if (number > formatVersion) {
        throw InputError(
            Core::tr("\"version\" is {}: the file is from a newer Bounce Lab; this one reads up to "
                     "version {}",
                     found(version), formatVersion));
    }
    std::vector<std::string> names;
    for (const Model* model : catalogue()) {
        names.push_back(model->info().name);
    }
    const std::string allowed = Core::tr("one of {}", fmt::join(names, ", "));
    const nlohmann::json& system = required(root, "system", allowed);
    if (!system.is_string()) {
        throw InputError(Core::tr("\"system\" is {}; it must be {}", found(system), allowed));
    }
    return modelNamed(system.get<std::string>());
}

void readPart(Parameters& target, const char* name, const nlohmann::json& json) {
    if (!json.is_object()) {
        throw InputError(Core::tr("\"{}\" is {}; it must be an object in braces", name, found(json)));
    }
    try {
        for (const auto& [key, value] : json.items()) {
            assign(target, key, value);
        }
    } catch (const InputError& error) {
        throw InputError(Core::tr("in \"{}\": {}", name, error.what()));
    }
}

void readPinned(Scenario& scenario, const nlohmann::json& json) {
    if (!json.is_array() || json.size() > Scenario::mostPinned) {
        throw InputError(Core::tr("\"pinned\" is {}; it must be a list of at most {} sets of parameters",
                                  json.is_array() ? Core::tr("a list of {}", json.size()) : found(json),
                                  Scenario::mostPinned));
    }
    for (const nlohmann::json& run : json) {
        Parameters& parameters = scenario.pinned.emplace_back(scenario.model->defaults());
        readPart(parameters, "pinned", run);
        if (const auto problems = scenario.model->check(parameters); !problems.empty()) {
            throw InputError(Core::tr(R"(in "pinned": "{}" {})", problems[0].key, problems[0].message));
        }
    }
}

/// The "measurement" object: a table as text, and how it is read.
const ParameterTable& measurementTable() {
    static const ParameterTable table = [] {
        ParameterTable all = readingOptions();
        for (const char* key : {"name", "text"}) {
            all.push_back({.key = key, .kind = ValueKind::Text, .fallback = std::string()});
        }
        return all;
    }();
    return table;
}

void copyReadingOptions(const Parameters& from, Parameters& to) {
    for (const ParameterSpec& spec : readingOptions()) {
        to.set(spec.key, from.value(spec.key));
    }
}

std::shared_ptr<const Measurement> measurementIn(const nlohmann::json& json) {
    Parameters stored(measurementTable());
    readPart(stored, "measurement", json);
    Parameters options(readingOptions());
    copyReadingOptions(stored, options);
    try {
        return readMeasurement(stored.text("name"), stored.text("text"), options);
    } catch (const InputError& error) {
        throw InputError(Core::tr("in \"measurement\": {}", error.what()));
    }
}

Scenario readScenario(const nlohmann::json& root) {
    Scenario scenario(readHeader(root));
    std::vector<std::string> known{"format", "version", "system", "fit", "measurement"};
    for (const ParameterSpec& spec : scenario.about.table()) {
        known.push_back(spec.key);
    }
    for (const auto& [key, part] : namedParts) {
        known.emplace_back(key);
        if (root.contains(key)) {
            readPart(scenario.*part, key, root[key]);
        }
    }
    known.emplace_back("pinned");
    if (root.contains("pinned")) {
        readPinned(scenario, root["pinned"]);
    }
    for (const auto& [key, value] : root.items()) {
        if (scenario.about.find(key) != nullptr) {
            assign(scenario.about, key, value);
        } else if (scenario.parameters.find(key) != nullptr) {
            throw InputError(Core::tr("the key \"{}\" must stand inside \"parameters\"", key));
        } else if (std::ranges::find(known, key) == known.end()) {
            throw InputError(unknownWord(Core::tr("key"), key, known));
        }
    }
    if (root.contains("fit")) {
        readPart(scenario.fit, "fit", root["fit"]);
    }
    if (root.contains("measurement")) {
        scenario.measurement = measurementIn(root["measurement"]);
    }
    return scenario;
}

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

std::string textInPicture(std::string_view png) {
    if (auto text = pngText(png, scenarioKeyword, maxFileBytes)) {
        return std::move(*text);
    }
    throw InputError(
        Core::tr("this picture carries no scenario. Only a PNG exported by Bounce Lab has one, and "
                 "image editors and chat programs may remove it"));
}

} // namespace

Scenario parseScenario(std::string_view bytes, const std::string& name, Validation validation) {
    try {
        const std::string text = isPng(bytes) ? decodeText(textInPicture(bytes)) : decodeText(bytes);
        const std::size_t first = text.find_first_not_of(" \t\r\n");
        if (first != std::string::npos && text[first] != '{' && text[first] != '/') {
            throw InputError(Core::tr(
                "line {}, column {}: this is not a Bounce Lab scenario, which is JSON and "
                "starts with {{",
                std::ranges::count(text.substr(0, first), '\n') + 1, first - text.rfind('\n', first)));
        }
        Scenario scenario = readScenario(readJson(text));
        if (validation == Validation::Now) {
            scenario.validate();
        }
        return scenario;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
    }
}

Scenario loadScenario(const std::string& path, Validation validation) {
    return parseScenario(readFile(path, isPngFile(path) ? maxPictureBytes : maxFileBytes), path, validation);
}

std::string scenarioText(const Scenario& scenario) {
    std::string text =
        fmt::format("{{\n  \"format\": \"bouncelab\",\n  \"version\": {},\n  \"system\": \"{}\",\n{}",
                    formatVersion, scenario.model->info().name, members(scenario.about, "  "));
    for (const auto& [key, part] : namedParts) {
        text += fmt::format(",\n  \"{}\": {{\n{}\n  }}", key, members(scenario.*part, "    "));
    }
    std::vector<std::string> pinned;
    pinned.reserve(scenario.pinned.size());
    for (const Parameters& run : scenario.pinned) {
        pinned.push_back(fmt::format("    {{\n{}\n    }}", members(run, "      ")));
    }
    if (!pinned.empty()) {
        text += fmt::format(",\n  \"pinned\": [\n{}\n  ]", fmt::join(pinned, ",\n"));
    }
    if (const auto& measurement = scenario.measurement) {
        Parameters stored(measurementTable());
        copyReadingOptions(measurement->options, stored);
        stored.set("name", measurement->name);
        stored.set("text", measurement->text);
        text += fmt::format(",\n  \"fit\": {{\n{}\n  }},\n  \"measurement\": {{\n{}\n  }}",
                            members(scenario.fit, "    "), members(stored, "    "));
    }
    return text + "\n}\n";
}

void saveScenario(const Scenario& scenario, const std::string& path) {
    const std::string text = scenarioText(scenario);
    if (text.size() > maxFileBytes) {
        throw std::runtime_error(
            Core::tr("{}: cannot be written: it would be over the limit of {} MiB; shorten "
                     "the notes",
                     path, maxFileBytes >> 20U));
    }
    if (isPngFile(path)) {
        throw std::runtime_error(
            Core::tr("{}: cannot be written: it is a picture; choose another name", path));
    }
    writeFile(path, text);
}

} // namespace bouncelab
