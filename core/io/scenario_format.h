#pragma once

#include "core/io/scenario.h"

#include <array>
#include <cstddef>
#include <string>

// What the reader and the writer of scenario files agree on.
namespace bouncelab {

inline constexpr int formatVersion = 1;
inline constexpr std::size_t mostScenarioBytes = std::size_t{16} << 20U;

struct NamedPart {
    const char* key;
    ScenarioPart part;
};

inline constexpr std::array namedParts{NamedPart{"parameters", &Scenario::parameters},
                                       NamedPart{"view", &Scenario::view},
                                       NamedPart{"analysis", &Scenario::analysis}};

/// The "measurement" object: a table as text, and how it is read.
const ParameterTable& measurementTable();

} // namespace bouncelab
