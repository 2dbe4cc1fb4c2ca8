#include "core/scenario/parameter_json.h"

#include "core/base/errors.h"
#include "core/scenario/json_reader.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

using Json = nlohmann::ordered_json;

std::optional<Value> flatValue(const Json& json) {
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

Value readValue(const ParameterSpec& spec, const Json& json, const std::string& path);

Parameters readRecord(const ParameterSpec& list, const Json& json, const std::string& path) {
    if (!json.is_object()) {
        throw InputError(Core::tr("\"{}\" is {}; it must be an object in braces", path, describeJson(json)));
    }
    const std::string typeKey = keys::record::type;
    const auto type = json.contains(typeKey) ? flatValue(json[typeKey]) : std::nullopt;
    // Any of the tables can hold the name, for the message about an unknown type.
    Parameters named(*list.recordTables.front());
    if (const std::string nameKey = keys::record::name;
        named.find(nameKey) != nullptr && json.contains(nameKey) && json[nameKey].is_string()) {
        named.set(nameKey, json[nameKey].get<std::string>());
    }
    try {
        Parameters record = newRecord(list, type.value_or(std::string()), path + '.' + typeKey);
        for (const auto& [key, member] : json.items()) {
            if (record.find(key) == nullptr) {
                throw InputError(Core::tr("in \"{}\": {}", path, unknownKey(record.table(), key)));
            }
            record.set(key, readValue(record.spec(key), member, fmt::format("{}.{}", path, key)));
        }
        return record;
    } catch (const InputError& error) {
        throw InputError(withNameOf(named, error.what()));
    }
}

Value readValue(const ParameterSpec& spec, const Json& json, const std::string& path) {
    std::optional<Value> value = flatValue(json);
    if (spec.kind == ValueKind::Records && json.is_array()) {
        std::vector<Parameters> records;
        for (const Json& item : json) {
            records.push_back(readRecord(spec, item, pathTo(path, records.size())));
        }
        value = Records(std::move(records));
    }
    const bool quoted = json.is_string() && spec.kind != ValueKind::Text && spec.kind != ValueKind::Choice;
    if (!value || quoted) {
        throw InputError(Core::tr("\"{}\" is {}{}; it must be {}", path, quoted ? Core::tr("the text ") : "",
                                  describeJson(json),
                                  allowedValues(spec) + (quoted ? Core::tr(", without quotes") : "")));
    }
    // A choice may be named by a number, as a count of digits is.
    if (spec.kind == ValueKind::Choice && json.is_number() && !objection(spec, describe(*value))) {
        return describe(*value);
    }
    if (const auto reason = objection(spec, *value)) {
        throw InputError(fmt::format("\"{}\" {}", path, *reason));
    }
    return *value;
}

} // namespace

Json toJson(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        // Many readers take 256.0 for a real number, and a count must stay a whole one.
        const bool whole = std::abs(*number) < 1e15 && std::floor(*number) == *number;
        const bool minusZero = *number == 0 && std::signbit(*number);
        return whole && !minusZero ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag;
    }
    Json list = Json::array();
    if (const auto* records = std::get_if<Records>(&value)) {
        for (const Parameters& record : records->items()) {
            list.push_back(toJson(record));
        }
    } else {
        for (const double number : std::get<std::vector<double>>(value)) {
            list.push_back(toJson(number));
        }
    }
    return list;
}

Json toJson(const Parameters& values, std::string_view prefix) {
    Json object = Json::object();
    for (const ParameterSpec& spec : values.table()) {
        if (spec.key.starts_with(prefix) && values.isSet(spec.key)) {
            object[spec.key] = toJson(values.value(spec.key));
        }
    }
    return object;
}

std::string jsonText(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string describeJson(const Json& json) {
    if (const auto value = flatValue(json)) {
        return describe(*value);
    }
    return json.is_null() ? "null" : json.is_array() ? Core::tr("a list") : Core::tr("an object");
}

void assignJson(Parameters& target, const std::string& key, const Json& json) {
    if (target.find(key) == nullptr) {
        throw InputError(unknownKey(target.table(), key));
    }
    target.set(key, readValue(target.spec(key), json, key));
}

void assignText(Parameters& target, std::string_view path, std::string_view text) {
    const ParameterSpec& spec = target.spec(path);
    const bool listed = spec.kind == ValueKind::Records && text.starts_with('[');
    target.set(path, listed ? readValue(spec, readJson(text), std::string(path)) : interpret(spec, text));
}

std::string typedText(const Value& value) {
    if (const auto* list = std::get_if<std::vector<double>>(&value)) {
        return fmt::format("{}", fmt::join(*list, ","));
    }
    if (std::holds_alternative<Records>(value)) {
        return jsonText(toJson(value), -1);
    }
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? *text : describe(value);
}

} // namespace bouncelab
