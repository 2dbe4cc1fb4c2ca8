#include "core/systems/elastic/side_view.h"

#include <algorithm>

namespace bouncelab {

Path rectangle(const Box& box, Ink ink) {
    return {
        {{box.x.low, box.y.low}, {box.x.high, box.y.low}, {box.x.high, box.y.high}, {box.x.low, box.y.high}},
        ink};
}

Path level(Interval x, double y, Ink ink) {
    return {{{x.low, y}, {x.high, y}}, ink};
}

void drawGround(Drawing& drawing, double y, const Box& bounds, const StageOptions& options) {
    const Interval across{std::min(bounds.x.low, options.visible.x.low),
                          std::max(bounds.x.high, options.visible.x.high)};
    drawing.emplace_back(
        rectangle({across, {std::min(bounds.y.low, options.visible.y.low), y}}, Ink::Fixture));
    drawing.emplace_back(level(across, y, Ink::Surface));
}

ArrowLengths arrowLengths(const ElasticBody& body, const Extent& extent, const Sample& sample,
                          double longest) {
    const double weight = body.mass * body.gravity;
    const double force = body.force(body.offset(sample));
    // The stretch u at which stiffness·u²/2 + cubic·u⁴/4 is the greatest elastic energy.
    const double half = body.stiffness / 2;
    const double divisor =
        half + std::sqrt(std::max(half * half + body.cubicStiffness * extent.elasticEnergy, 0.0));
    const double stretch = divisor > 0 ? std::sqrt(2 * extent.elasticEnergy / divisor) : 0;
    const double strongest = std::max({weight, std::abs(force), std::abs(body.force(-stretch))});
    const auto scaled = [&](double value, double largest) {
        return largest > 0 ? value / largest * longest : 0;
    };
    return {scaled(sample.state[1], std::max(extent.speed, std::abs(sample.state[1]))),
            scaled(force, strongest), scaled(-weight, strongest)};
}

void drawArrows(Drawing& drawing, Point centre, double spacing, const ArrowLengths& lengths) {
    const auto add = [&](double x, double length, Ink ink, const char* label) {
        if (length != 0) {
            drawing.emplace_back(Arrow{{x, centre.y}, {x, centre.y + length}, ink, label});
        }
    };
    add(centre.x + spacing, lengths.velocity, Ink::Velocity, "v");
    add(centre.x - spacing, lengths.force, Ink::Force, "F");
    // Apart from the force, which can point down too.
    add(centre.x - 1.5 * spacing, lengths.weight, Ink::Weight, "mg");
}

} // namespace bouncelab
