#include "ui/forms/choice_effects.h"

#include "core/io/numbers.h"
#include "ui/document/document.h"

#include <cmath>

namespace bouncelab {
namespace {

/// The depth that suits a new shape of the bowl. One that the user has set stays, unless it would make an
/// ellipse look like a circle.
double depthFor(const Parameters& before, const std::string& shape) {
    const double radius = before.number("radius");
    const double depth = before.number("depth");
    // Shallower and not deeper, so that the bowl still holds the start and fits under the ceiling.
    const double flattened = parseNumber(roundedText(0.6 * radius, 6)).value_or(radius);
    const std::string& was = before.text("shape");
    const bool unset = (was == "circle" && Value(depth) == before.spec("depth").fallback) ||
                       (was == "ellipse" && depth == flattened);
    if (shape == "ellipse" && (unset || std::abs(depth - radius) < 0.1 * radius)) {
        return flattened;
    }
    return unset ? radius : depth;
}

} // namespace

Parameters withChoice(const Model& model, const Parameters& values, const std::string& key,
                      const std::string& choice) {
    const Parameters chosen = values.with(key, choice);
    if (key != "shape" || chosen == values) {
        return chosen;
    }
    const double depth = depthFor(values, choice);
    const bool fits =
        !objection(values.spec("depth"), depth) && model.check(chosen.with("depth", depth)).empty();
    return fits ? chosen.with("depth", depth) : chosen;
}

void revealChoice(Document& document, const std::string& key, const std::string& choice) {
    if (key == "surface" && choice == "bezier") {
        document.setView("control_net", true); // a flat sheet looks the same either way
    } else if (key == "distance") {
        document.setView("chart_divergence", true);
    }
}

} // namespace bouncelab
