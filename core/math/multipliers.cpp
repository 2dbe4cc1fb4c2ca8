#include "core/math/multipliers.h"

#include <cmath>

namespace bouncelab {

std::array<std::complex<double>, 2> Multipliers::values() const {
    const double half = sum / 2;
    const double discriminant = half * half - product;
    if (discriminant <= 0) {
        return {{{half, std::sqrt(-discriminant)}, {half, -std::sqrt(-discriminant)}}};
    }
    const double larger = half + std::copysign(std::sqrt(discriminant), half);
    return {larger, product / larger};
}

Stability Multipliers::stability() const {
    constexpr double uncertainty = 1e-8; // of a sum that is exactly ±2 in theory
    const double excess = std::abs(sum) - 2;
    if (std::abs(excess) <= uncertainty) {
        return Stability::Marginal;
    }
    return excess < 0 ? Stability::Stable : Stability::Unstable;
}

} // namespace bouncelab
