#pragma once

#include <array>
#include <complex>

namespace bouncelab {

enum class Stability { Stable, Marginal, Unstable };

/// What one period does to a small offset at the same energy: the eigenvalues of the linearised return map.
struct Multipliers {
    double sum = 2;
    double product = 1;

    /// The larger first, or the one with a positive imaginary part.
    [[nodiscard]] std::array<std::complex<double>, 2> values() const;
    [[nodiscard]] Stability stability() const;
};

} // namespace bouncelab
