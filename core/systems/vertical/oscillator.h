#pragma once

// The damped linear oscillator h″ + c·h′ + w·h = constant, in closed form.
//
// From a start with velocity v and acceleration a, the height changes by v·S + a·Q and the velocity is
// v·S′ + a·S. S is the response to a unit impulse and Q, its integral, that to a unit step. Written so,
// nothing is divided by c, w or the distance from critical damping, and each of them may be 0.

#include "core/systems/vertical/piecewise_motion.h"

#include <array>
#include <complex>

namespace bouncelab {

/// (eˣ − 1)/x and ln(1 + x)/x, which are 1 at 0.
double expRatio(double x);
double logRatio(double x);

class Oscillator {
public:
    struct Change {
        double height = 0; ///< Since the start.
        double velocity = 0;
    };

    /// `stiffness` is per unit of mass (1/s²), and `damping` is in 1/s.
    Oscillator(double stiffness, double damping);

    [[nodiscard]] Change after(double s, double velocity, double acceleration) const;
    [[nodiscard]] Jacobian flow(double s) const;
    /// The first time, from 0, at which the height has a maximum; may be `never`.
    [[nodiscard]] double crestTime(double velocity, double acceleration) const;
    /// From a trough to the next crest; `never` at critical damping and above.
    [[nodiscard]] double halfPeriod() const;
    /// The roots of λ² + c·λ + w.
    [[nodiscard]] std::array<std::complex<double>, 2> exponents() const;

private:
    /// S and S′, less the slowest decay e^(−slow·s).
    struct Impulse {
        double height;
        double velocity;
    };

    [[nodiscard]] Impulse undecayedImpulse(double s) const;
    [[nodiscard]] Change earlyChange(double s, double velocity, double acceleration) const;

    double stiffness_;
    double damping_;
    double omega_ = 0; ///< Of the damped swing; 0 at critical damping and above.
    double split_ = 0; ///< The fast decay rate less the slow one; 0 at critical damping and below.
    double slow_ = 0;
    double fastest_ = 0; ///< The largest |λ|.
};

} // namespace bouncelab
