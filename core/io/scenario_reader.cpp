#include "core/io/scenario_file.h"

#include "core/engine/errors.h"
#include "core/io/files.h"
#include "core/io/json_reader.h"
#include "core/io/letter_case.h"
#include "core/io/png_text.h"
#include "core/io/scenario_format.h"
#include "core/io/text_decoding.h"
#include "core/io/translation.h"
#include "core/measure/measurement.h"
#include "core/systems/catalogue.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t mostPictureBytes = std::size_t{512} << 20U;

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

/// Such a key would otherwise be reported as missing, though it is plain to see.
void refuseHeaderInOtherCase(const nlohmann::json& root) {
    const std::vector<std::string> header{"format", "version", "system"};
    for (const auto& [key, value] : root.items()) {
        if (const std::string lower = lowerCase(key); lower != key && std::ranges::count(header, lower) > 0) {
            throw InputError(unknownWord(Core::tr("key"), key, {lower}));
        }
    }
}

const Model& readHeader(const nlohmann::json& root) {
    refuseHeaderInOtherCase(root);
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

std::shared_ptr<const Measurement> measurementIn(const nlohmann::json& json) {
    Parameters stored(measurementTable());
    readPart(stored, "measurement", json);
    Parameters options(readingOptions());
    for (const ParameterSpec& spec : readingOptions()) {
        options.set(spec.key, stored.value(spec.key));
    }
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

std::string textInPicture(std::string_view png) {
    if (auto text = pngText(png, scenarioKeyword, mostScenarioBytes)) {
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
    return parseScenario(readFile(path, isPngFile(path) ? mostPictureBytes : mostScenarioBytes), path,
                         validation);
}

} // namespace bouncelab
