#include "core/systems/trampoline/trampoline_frame.h"

#include <algorithm>

namespace bouncelab {
namespace {

constexpr double lacingWidth = 0.2;
constexpr double railRadius = 0.075;
constexpr double legRadius = 0.045;

Vector3 quarterTurns(Vector3 point, int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        point = Vector3{point.z(), point.y(), -point.x()};
    }
    return point;
}

/// A level square that starts and ends in the middle of a side, where the seam does not show.
Polyline square(double half, double bend) {
    return withBends(
        {{0, 0, half}, {half, 0, half}, {half, 0, -half}, {-half, 0, -half}, {-half, 0, half}, {0, 0, half}},
        bend);
}

/// The hem, and a cord that zigzags between it and the rail.
Mesh lacing(double halfSide) {
    constexpr int loops = 10; // on each side
    Mesh mesh = tubeMesh(square(halfSide, 0.02), 0.02, 6);
    for (int side = 0; side < 4; ++side) {
        const auto knot = [&](int i) {
            return quarterTurns({halfSide * (i - loops) / loops, 0, halfSide + (i % 2) * lacingWidth}, side);
        };
        for (int i = 0; i < 2 * loops; ++i) {
            mesh.add(tubeMesh({knot(i), knot(i + 1)}, 0.01, 5));
        }
    }
    return mesh;
}

} // namespace

TrampolineFrame trampolineFrame(double halfSide, double ground) {
    const double rail = halfSide + lacingWidth;
    const double along = halfSide - 0.2;
    const double foot = rail + std::min(-0.1 * ground, 0.25);
    const double low = ground + 1.5 * legRadius;
    Mesh legs;
    Mesh painted = tubeMesh(square(rail, 0.3), railRadius, 16);
    Mesh feet;
    // Two runners, left and right, leave the view from the front free.
    for (const double side : {-1.0, 1.0}) {
        const Polyline runner{{side * rail, 0, -along},
                              {side * foot, low, -along},
                              {side * foot, low, along},
                              {side * rail, 0, along}};
        legs.add(tubeMesh(withBends(runner, 0.28), legRadius, 12));
        for (const double end : {-1.0, 1.0}) {
            const double z = end * (along - 0.42);
            feet.add(puckMesh({side * foot, ground, z}, 2.2 * legRadius, 1.6 * legRadius));
        }
    }
    return {{{std::make_shared<Mesh>(std::move(painted)), Material::Paint},
             {std::make_shared<Mesh>(std::move(legs)), Material::Steel},
             {std::make_shared<Mesh>(std::move(feet)), Material::Rubber},
             {std::make_shared<Mesh>(lacing(halfSide)), Material::Cord}},
            std::max(std::hypot(rail, rail), std::hypot(foot, along) + legRadius)};
}

} // namespace bouncelab
