#include "core/scenario/scenario_text.h"

#include "core/base/errors.h"
#include "core/base/letter_case.h"
#include "core/scenario/json_reader.h"
#include "core/scenario/parameter_json.h"
#include "core/systems/catalogue.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

const nlohmann::ordered_json& required(const nlohmann::ordered_json& root, const char* key,
                                       std::string_view wanted) {
    if (!root.contains(key)) {
        throw InputError(Core::tr("the key \"{}\" is missing; it must be {}", key, wanted));
    }
    return root[key];
}

/// Such a key would otherwise be reported as missing, though it is plain to see.
void refuseHeaderInOtherCase(const nlohmann::ordered_json& root) {
    const std::vector<std::string> header{"format", "version", "system"};
    for (const auto& [key, value] : root.items()) {
        if (const std::string lower = lowerCase(key); lower != key && std::ranges::count(header, lower) > 0) {
            throw InputError(unknownWord(Core::tr("key"), key, {lower}));
        }
    }
}

const Model& readHeader(const nlohmann::ordered_json& root) {
    refuseHeaderInOtherCase(root);
    if (!root.is_object() || !root.contains("format")) {
        throw InputError(Core::tr("this is not a Bounce Lab scenario: it lacks \"format\": \"bouncelab\""));
    }
    if (!root["format"].is_string() || root["format"].get<std::string>() != "bouncelab") {
        throw InputError(
            Core::tr("this is not a Bounce Lab scenario: \"format\" is {}; it must be \"bouncelab\"",
                     describeJson(root["format"])));
    }
    const nlohmann::ordered_json& version = required(root, "version", "1");
    const double number = version.is_number() ? version.get<double>() : 0;
    if (number < 1 || std::floor(number) != number) {
        throw InputError(
            Core::tr("\"version\" is {}; it must be the number {}", describeJson(version), formatVersion));
    }
    if (number > formatVersion) {
        throw InputError(
            Core::tr("\"version\" is {}: the file is from a newer Bounce Lab; this one reads up to "
                     "version {}",
                     describeJson(version), formatVersion));
    }
    std::vector<std::string> names;
    for (const Model* model : catalogue()) {
        names.push_back(model->info.name);
    }
    const std::string allowed = Core::tr("one of {}", fmt::join(names, ", "));
    const nlohmann::ordered_json& system = required(root, "system", allowed);
    if (!system.is_string()) {
        throw InputError(Core::tr("\"system\" is {}; it must be {}", describeJson(system), allowed));
    }
    return modelNamed(system.get<std::string>());
}

void readPart(Parameters& target, const char* name, const nlohmann::ordered_json& json) {
    if (!json.is_object()) {
        throw InputError(Core::tr("\"{}\" is {}; it must be an object in braces", name, describeJson(json)));
    }
    try {
        for (const auto& [key, value] : json.items()) {
            assignJson(target, key, value);
        }
    } catch (const InputError& error) {
        throw InputError(Core::tr("in \"{}\": {}", name, error.what()));
    }
}

void readPinned(Scenario& scenario, const nlohmann::ordered_json& json) {
    if (!json.is_array() || json.size() > Scenario::mostPinned) {
        throw InputError(
            Core::tr("\"pinned\" is {}; it must be a list of at most {} sets of parameters",
                     json.is_array() ? Core::tr("a list of {}", json.size()) : describeJson(json),
                     Scenario::mostPinned));
    }
    for (const nlohmann::ordered_json& run : json) {
        Parameters& parameters = scenario.pinned.emplace_back(scenario.model->defaults());
        readPart(parameters, "pinned", run);
        // A drawing may have been pinned while it was faulty, and that must not cost the file.
        if (const auto problems = scenario.model->check(parameters);
            !problems.empty() && scenario.model->info.piecesKey.empty()) {
            throw InputError(Core::tr(R"(in "pinned": "{}" {})", problems[0].key, problems[0].message));
        }
    }
}

std::shared_ptr<const Attachment> attachmentIn(const nlohmann::ordered_json& json,
                                               const ScenarioFormat& format) {
    Parameters stored(*format.attachment);
    readPart(stored, "measurement", json);
    try {
        return format.readAttachment(stored);
    } catch (const InputError& error) {
        throw InputError(Core::tr("in \"measurement\": {}", error.what()));
    }
}

Scenario scenarioIn(const nlohmann::ordered_json& root, const ScenarioFormat& format) {
    Scenario scenario(readHeader(root), format);
    std::vector<std::string> known{"format", "version", "system", "fit", "measurement"};
    for (const ParameterSpec& spec : scenario.about.table()) {
        known.push_back(spec.key);
    }
    const auto readNamed = [&](const NamedPart& named) {
        known.emplace_back(named.key);
        if (root.contains(named.key)) {
            readPart(scenario.*named.part, named.key, root[named.key]);
        }
    };
    std::ranges::for_each(namedParts, readNamed);
    std::ranges::for_each(optionalParts, readNamed);
    known.emplace_back("pinned");
    if (root.contains("pinned")) {
        readPinned(scenario, root["pinned"]);
    }
    for (const auto& [key, value] : root.items()) {
        if (scenario.about.find(key) != nullptr) {
            assignJson(scenario.about, key, value);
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
        scenario.attachment = attachmentIn(root["measurement"], format);
    }
    return scenario;
}

} // namespace

Scenario readScenario(std::string_view text, const ScenarioFormat& format) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first != std::string::npos && text[first] != '{' && text[first] != '/') {
        throw InputError(Core::tr("line {}, column {}: this is not a Bounce Lab scenario, which is JSON and "
                                  "starts with {{",
                                  std::ranges::count(text.substr(0, first), '\n') + 1,
                                  first - text.rfind('\n', first)));
    }
    return scenarioIn(readJson(text), format);
}

} // namespace bouncelab
