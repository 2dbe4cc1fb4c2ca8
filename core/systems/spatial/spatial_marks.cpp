#include "core/systems/spatial/spatial_marks.h"

#include "core/systems/spatial/spatial_state.h"

namespace bouncelab::spatial {

std::vector<SpatialArrow> BallArrows::of(const State& state, const Vector3& force) const {
    const Vector3 centre = centreOf(state);
    return {{centre, centre + seconds_ * velocityOf(state), Ink::Velocity, "v"},
            {centre, centre + forces_.length(force.norm()) * directionOf(force), Ink::Force,
             forces_.label("F", force.norm())},
            {centre, centre + Vector3(0, forces_.length(-weight_), 0), Ink::Weight, "mg"}};
}

void drawFromSide(Drawing& drawing, const std::vector<SpatialArrow>& arrows) {
    for (const auto& [from, to, ink, label] : arrows) {
        drawing.emplace_back(Arrow{{from.x(), from.y()}, {to.x(), to.y()}, ink, label});
    }
}

void addDropLine(SolidScene& scene, double under, double size) {
    scene.underBall = under;
    const double pitch = size / 50;
    const double length = scene.ballCentre.y() - scene.ballRadius - under;
    Mesh line;
    // Counted from below, so that the dashes stand still while the ball falls.
    for (int dash = 0; (dash + 0.1) * pitch < std::min(length, 4 * size); ++dash) {
        line.add(
            tubeMesh({{0, dash * pitch, 0}, {0, std::min(length, (dash + 0.55) * pitch), 0}}, size / 900, 4));
    }
    if (!line.triangles.empty()) {
        scene.solids.push_back({std::make_shared<Mesh>(std::move(line)),
                                Material::Guide,
                                {scene.ballCentre.x(), under, scene.ballCentre.z()}});
    }
}

} // namespace bouncelab::spatial
