#pragma once

#include "core/math/plane.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::arena {

/// The direction τ in which slip and friction are counted.
constexpr Point alongFace(Point normal) {
    return -leftOf(normal);
}

/// What an impact does along the surface, on a piece and between balls alike.
struct Roughness {
    double friction = 0;
    double tangentialRestitution = 0;

    /// Along τ = (n.y, −n.x), for each unit of the reduced mass, as `normalImpulse` is. `inertia` is the
    /// moment of inertia over mass·radius². The impulse that just stops the slip is inertia/(1 + inertia) of
    /// it.
    [[nodiscard]] double impulse(double normalImpulse, double slip, double inertia) const {
        return -std::copysign(std::min(friction * normalImpulse, (1 + tangentialRestitution) * inertia /
                                                                     (1 + inertia) * std::abs(slip)),
                              slip);
    }
};

} // namespace bouncelab::arena
