#include "core/systems/bowl/shape_choice.h"

#include "core/base/numbers.h"
#include "core/systems/bowl/setup.h"

#include <cmath>

namespace bouncelab::bowl {
namespace {

/// The depth that suits a new shape. One that the user has set stays, unless it would make an
/// ellipse look like a circle.
double depthFor(const Parameters& before, const std::string& shape) {
    const double radius = before.number(keys::bowl::radius);
    const double depth = before.number(keys::bowl::depth);
    // Shallower and not deeper, so that the bowl still holds the start and fits under the ceiling.
    const double flattened = roundedTo(0.6 * radius, 6);
    const std::string& was = before.text(keys::bowl::shape);
    const bool unset = (was == "circle" && Value(depth) == before.spec(keys::bowl::depth).fallback) ||
                       (was == "ellipse" && depth == flattened);
    if (shape == "ellipse" && (unset || std::abs(depth - radius) < 0.1 * radius)) {
        return flattened;
    }
    return unset ? radius : depth;
}

} // namespace

std::optional<Parameters> withDepthForShape(const Parameters& before, const Parameters& chosen) {
    const std::string& shape = chosen.text(keys::bowl::shape);
    const double depth = depthFor(before, shape);
    if (shape == before.text(keys::bowl::shape) || objection(before.spec(keys::bowl::depth), depth)) {
        return std::nullopt;
    }
    const Parameters suited = chosen.with(keys::bowl::depth, depth);
    return problemsOf(Setup(suited)).empty() ? std::optional(suited) : std::nullopt;
}

} // namespace bouncelab::bowl
