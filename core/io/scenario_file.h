#pragma once

#include "core/io/scenario.h"

#include <string>
#include <string_view>

namespace bouncelab {

/// Whether reading also checks that the parameters fit together. Wait if some are about to be overridden.
enum class Validation { Now, Later };

/// Reads the bytes of a scenario file, or of a PNG that carries one. Throws InputError with a message that
/// starts with `name`.
Scenario parseScenario(std::string_view bytes, const std::string& name,
                       Validation validation = Validation::Now);
Scenario loadScenario(const std::string& path, Validation validation = Validation::Now);

/// The file's text, with every value written out. Throws InputError if it is past a limit, and would not
/// open.
std::string scenarioText(const Scenario& scenario);
/// Replaces the file atomically, unless it is a picture. Throws std::runtime_error with the cause.
void saveScenario(const Scenario& scenario, const std::string& path);

} // namespace bouncelab
