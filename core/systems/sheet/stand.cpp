#include "core/systems/sheet/stand.h"

#include <numbers>

namespace bouncelab::sheet {
namespace {

using std::numbers::pi;

Vector3 onCircle(double radius, double angle) {
    return {radius * std::sin(angle), 0, radius * std::cos(angle)};
}

/// A level outline at `half` from the axis. It starts and ends at the back, in the same direction.
Polyline railPath(Outline outline, double half, double bend) {
    if (outline == Outline::Square) {
        return withBends({{0, 0, -half},
                          {-half, 0, -half},
                          {-half, 0, half},
                          {half, 0, half},
                          {half, 0, -half},
                          {0, 0, -half}},
                         bend);
    }
    constexpr int pieces = 96;
    constexpr double hair = 1e-6;
    Polyline path{onCircle(half, pi)};
    for (int i = 0; i <= pieces; ++i) {
        path.push_back(onCircle(half, pi + std::lerp(hair, 2 * pi - hair, static_cast<double>(i) / pieces)));
    }
    path.push_back(path.front());
    return path;
}

} // namespace

Stand::Stand(const Setup& setup, double groundHeight) : ground(groundHeight), railRadius(setup.size / 60) {
    const bool round = setup.outline == Outline::Round;
    // The rail lies a little low, so that the rim is on its shoulder, where the ball would meet it.
    const Vector3 sunk(0, -0.5 * railRadius, 0);
    const double half = setup.size / 2 + 0.75 * railRadius;
    const double leg = 0.55 * railRadius;
    const double splay = std::min(-0.12 * ground, setup.size / 12);
    Mesh steel;
    Mesh feet;
    // Each pair of legs is one bent tube, whose middle lies on the ground. None hides the dip from the front
    // or from the usual camera.
    const int pairs = round ? 4 : 2;
    for (int pair = 0; pair < pairs; ++pair) {
        const double angle = round ? 0.25 + pi / 4 + pair * pi / 2 : pi / 2 + pair * pi;
        const Vector3 out = onCircle(1, angle);
        const Vector3 along = onCircle(round ? half * std::sin(0.36) : 0.8 * half, angle + pi / 2);
        const Vector3 top = out * (round ? half * std::cos(0.36) : half) + sunk;
        Vector3 bottom = top + splay * out;
        bottom.y() = ground + 1.5 * leg;
        const double bend = std::min(0.4 * along.norm(), -0.35 * ground);
        steel.add(
            tubeMesh(withBends({top - along, bottom - along, bottom + along, top + along}, bend), leg, 10));
        for (const double end : {-1.0, 1.0}) {
            Vector3 foot = bottom + end * (along.norm() - 1.2 * bend) * along.normalized();
            foot.y() = ground;
            feet.add(puckMesh(foot, 2 * leg, 1.5 * leg, 12));
        }
        reach = std::max(reach, std::hypot(bottom.x() + along.x(), bottom.z() + along.z()) + leg);
    }
    reach = std::max(reach, (round ? half : std::numbers::sqrt2 * half) + railRadius);
    solids = {
        {std::make_shared<Mesh>(tubeMesh(railPath(setup.outline, half, 1.5 * railRadius), railRadius, 12)),
         Material::Paint, sunk},
        {std::make_shared<Mesh>(std::move(steel)), Material::Steel},
        {std::make_shared<Mesh>(std::move(feet)), Material::Rubber}};
}

} // namespace bouncelab::sheet
