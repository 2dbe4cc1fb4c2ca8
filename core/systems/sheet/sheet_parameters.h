#pragma once

#include "core/engine/abilities.h"
#include "core/systems/sheet/setup.h"

namespace bouncelab {

namespace keys::sheet {
inline constexpr TextKey frame{"frame"};
inline constexpr NumberKey size{"size"};
inline constexpr NumberKey tension{"tension"};
inline constexpr NumberKey density{"density"};
inline constexpr NumberKey damping{"sheet_damping"};
inline constexpr TextKey resolution{"resolution"};
inline constexpr NumberKey cells{"cells"};
} // namespace keys::sheet

namespace sheet {

ParameterTable parameterTable();
Setup setupOf(const Parameters& parameters);
/// Whether the count of cells is left to the resolution.
bool choosesItsGrid(const Parameters& parameters);
/// Across the frame.
std::size_t cellsOf(const Parameters& parameters);
std::vector<Problem> problemsOf(const Parameters& parameters);

} // namespace sheet
} // namespace bouncelab
