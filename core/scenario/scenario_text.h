#pragma once

#include "core/scenario/scenario.h"

#include <array>
#include <string>
#include <string_view>

namespace bouncelab {

inline constexpr int formatVersion = 1;
inline constexpr std::size_t mostScenarioBytes = std::size_t{16} << 20U;

struct NamedPart {
    const char* key;
    ScenarioPart part;
};

/// The sections that every saved file has.
inline constexpr std::array namedParts{NamedPart{"parameters", &Scenario::parameters},
                                       NamedPart{"view", &Scenario::view},
                                       NamedPart{"analysis", &Scenario::analysis}};
/// Those that are saved only if they hold something.
inline constexpr std::array optionalParts{NamedPart{"lesson", &Scenario::lesson},
                                          NamedPart{"figures", &Scenario::figures}};

/// Reads UTF-8. Does not check that the parameters fit together. Throws InputError.
Scenario readScenario(std::string_view text, const ScenarioFormat& format);

/// The file's text, with every value written out. Throws InputError if it is past a limit, and would not
/// open.
std::string scenarioText(const Scenario& scenario);

} // namespace bouncelab
