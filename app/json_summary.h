#pragma once

// The JSON that each command prints. Its order and its spelling of numbers are chosen for people to read.

#include "core/engine/parameters.h"

#include <string>
#include <utility>
#include <vector>

namespace bouncelab::json {

/// Keys, each with a value that is JSON already.
using Members = std::vector<std::pair<std::string, std::string>>;

/// A number that is not finite becomes null.
std::string of(const Value& value);
/// With three digits, as befits an uncertainty.
std::string rounded(double number);

// These are indented to be members of a summary.
std::string object(const Members& members);
/// Every value of a table whose key starts with `prefix`.
std::string object(const Parameters& values, std::string_view prefix = {});
std::string list(const std::vector<std::string>& items);
std::string listOfTexts(std::vector<std::string> texts);

/// Ends with the program's version.
void printSummary(Members members);

} // namespace bouncelab::json
