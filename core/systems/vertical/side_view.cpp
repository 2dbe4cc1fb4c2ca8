#include "core/systems/vertical/side_view.h"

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

void drawOutlined(Drawing& drawing, std::vector<Point> corners) {
    drawing.emplace_back(Path{corners, Ink::Fixture});
    corners.push_back(corners.front());
    drawing.emplace_back(Path{std::move(corners), Ink::Surface});
}

Interval fullWidth(const Box& bounds, const StageOptions& options) {
    return {std::min(bounds.x.low, options.visible.x.low), std::max(bounds.x.high, options.visible.x.high)};
}

void drawGround(Drawing& drawing, double y, const Box& bounds, const StageOptions& options) {
    const Interval across = fullWidth(bounds, options);
    drawing.emplace_back(
        rectangle({across, {std::min(bounds.y.low, options.visible.y.low), y}}, Ink::Fixture));
    drawing.emplace_back(level(across, y, Ink::Surface));
}

void drawArrows(Drawing& drawing, Point centre, double spacing, const ArrowLengths& lengths) {
    const auto add = [&](double x, double length, Ink ink, const std::string& label) {
        if (length != 0) {
            drawing.emplace_back(Arrow{{x, centre.y}, {x, centre.y + length}, ink, label});
        }
    };
    add(centre.x + spacing, lengths.velocity, Ink::Velocity, "v");
    add(centre.x - spacing, lengths.force, Ink::Force, lengths.forceLabel);
    // Apart from the force, which can point down too.
    add(centre.x - 1.5 * spacing, lengths.weight, Ink::Weight, "mg");
}

} // namespace bouncelab
