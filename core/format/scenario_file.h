#pragma once

// Scenarios with every section that this version knows, and their files.

#include "core/scenario/scenario_text.h"

#include <string>
#include <string_view>

namespace bouncelab {

/// The keyword of the text chunk in which an exported picture carries its scenario.
inline constexpr std::string_view scenarioKeyword = "bouncelab-scenario";

/// Put together from the lists of systems, charts and instruments, the orbit tool and the fits.
const ScenarioFormat& scenarioFormat();
/// The system with every value at its default.
Scenario newScenario(const Model& system);

/// Whether reading also checks that the parameters fit together. Wait if some are about to be overridden.
/// `ForEditing` is `Now`, but lets a faulty drawing through, so that it can be mended.
enum class Validation { Now, Later, ForEditing };

/// Reads the bytes of a scenario file, or of a PNG that carries one; slow work if it holds a large table.
/// Throws InputError with a message that starts with `name`.
Scenario parseScenario(std::string_view bytes, const std::string& name,
                       Validation validation = Validation::Now);
Scenario loadScenario(const std::string& path, Validation validation = Validation::Now);

/// Replaces the file atomically, unless it is a picture. Throws std::runtime_error with the cause.
void saveScenario(const Scenario& scenario, const std::string& path);

} // namespace bouncelab
