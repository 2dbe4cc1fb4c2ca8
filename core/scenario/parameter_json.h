#pragma once

#include "core/engine/parameters.h"

#include <nlohmann/json_fwd.hpp>

namespace bouncelab {

/// Whole numbers have no decimal point, and one that is not finite becomes null.
nlohmann::ordered_json toJson(const Value& value);
/// Every value whose key starts with `prefix`.
nlohmann::ordered_json toJson(const Parameters& values, std::string_view prefix = {});
/// With digits that read back exactly. An indent of −1 gives one line.
std::string jsonText(const nlohmann::ordered_json& json, int indent = 2);

/// As describe() does a value.
std::string describeJson(const nlohmann::ordered_json& json);
/// Sets one of `target`'s own keys. Throws InputError, which names the whole path of what is at fault.
void assignJson(Parameters& target, const std::string& key, const nlohmann::ordered_json& json);

/// Sets the value at `path` from text as it is typed after --set; a list of records is typed as JSON.
/// Throws InputError.
void assignText(Parameters& target, std::string_view path, std::string_view text);
/// The text that assignText() reads as `value`.
std::string typedText(const Value& value);

} // namespace bouncelab
