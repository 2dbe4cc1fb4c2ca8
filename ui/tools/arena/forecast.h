#pragma once

#include "core/engine/model.h"

namespace bouncelab::sketch {

struct Forecast {
    std::vector<std::vector<Point>> lines; ///< A new one begins where the plane repeats.
    std::vector<Point> impacts;
};

/// The way of one ball of an arena through its first dozen impacts, as far as little work takes it.
/// Empty for a faulty drawing, and among many balls that collide.
Forecast forecastOf(const Model& model, const Parameters& arena, std::size_t ball);

} // namespace bouncelab::sketch
