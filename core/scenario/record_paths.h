#pragma once

// Paths of the form "pieces.2.radius", which may have outlived their record.

#include "core/engine/parameters.h"

namespace bouncelab {

/// The record that holds the value at `path`; null if there is none, or if the path is a plain key.
const Parameters* recordAt(const Parameters& values, std::string_view path);

/// "Piece 2", or with its name "Piece 2 (Funnel)".
std::string recordLabel(const Parameters& values, std::string_view list, std::size_t index);
/// "Gravity", or "Piece 2 (Funnel): Radius".
std::string namedLabelOf(const Parameters& values, std::string_view path);

} // namespace bouncelab
