#pragma once

#include "core/math/geometry.h"

#include <optional>

class QKeyEvent;

namespace bouncelab {

/// How far an arrow key moves a view, as a share of its size, with y up: a tenth, or with Ctrl a hundredth.
std::optional<Point> arrowStep(const QKeyEvent& event);

} // namespace bouncelab
