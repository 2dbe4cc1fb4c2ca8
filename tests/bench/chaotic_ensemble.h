#pragma once

#include "core/systems/bowl/bowl_model.h"

namespace bouncelab {

inline constexpr std::size_t ensembleSize = 16'384;
inline constexpr double ensembleSpacing = 1e-5;

/// Chaotic, and high enough that about a fifth of its events are on the walls. The row is equally wide for
/// any number of balls.
inline Parameters chaoticEnsemble(double balls = ensembleSize) {
    return bowlModel()
        .defaults()
        .with("height", 1.5)
        .with("vx", 2.0)
        .with("spacing", ensembleSpacing * (ensembleSize / balls))
        .with("balls", balls);
}

} // namespace bouncelab
