#pragma once

// The JSON that each command prints, in an order that is chosen for people to read.

#include "core/scenario/parameter_json.h"

#include <nlohmann/json.hpp>

namespace bouncelab {

using Json = nlohmann::ordered_json;

/// Ends it with the program's version.
void printSummary(Json summary);

} // namespace bouncelab
