#include "core/systems/vertical/oscillator.h"

#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

constexpr std::size_t seriesTerms = 20;

constexpr std::array<double, seriesTerms> inverseFactorials = [] {
    std::array<double, seriesTerms> values{1};
    double factorial = 1;
    for (std::size_t k = 1; k < seriesTerms; ++k) {
        factorial *= static_cast<double>(k);
        values[k] = 1 / factorial;
    }
    return values;
}();

} // namespace

double expRatio(double x) {
    return x == 0 ? 1 : std::expm1(x) / x;
}

double logRatio(double x) {
    return x == 0 ? 1 : std::log1p(x) / x;
}

Oscillator::Oscillator(double stiffness, double damping) : stiffness_(stiffness), damping_(damping) {
    const double half = damping / 2;
    const double excess = std::fma(half, half, -stiffness);
    if (excess < 0) {
        omega_ = std::sqrt(-excess);
        slow_ = half;
        fastest_ = std::sqrt(stiffness);
    } else {
        split_ = 2 * std::sqrt(excess);
        fastest_ = half + split_ / 2;
        // The product of the roots gives the slow one without cancellation.
        slow_ = stiffness > 0 ? stiffness / fastest_ : 0;
    }
}

Oscillator::Impulse Oscillator::undecayedImpulse(double s) const {
    if (omega_ > 0) {
        const double height = std::sin(omega_ * s) / omega_;
        return {height, std::cos(omega_ * s) - slow_ * height};
    }
    const double height = s * expRatio(-split_ * s);
    return {height, std::exp(-split_ * s) - slow_ * height};
}

/// The closed form of Q cancels at short times, so its power series is summed there.
Oscillator::Change Oscillator::earlyChange(double s, double velocity, double acceleration) const {
    const double c = damping_ * s;
    const double w = stiffness_ * s * s;
    // `term` is the k-th derivative of S at 0, times s^(k − 1).
    double previous = 0;
    double term = 1;
    double impulse = 0;
    double step = 0;
    for (std::size_t k = 1; k + 1 < seriesTerms; ++k) {
        impulse += term * inverseFactorials[k];
        step += term * inverseFactorials[k + 1];
        if ((std::abs(term) + std::abs(previous) * w) * inverseFactorials[k + 1] < 1e-17) {
            break;
        }
        const double following = -c * term - w * previous;
        previous = term;
        term = following;
    }
    const double slope = 1 - c * impulse - w * step;
    return {s * (velocity * impulse + acceleration * s * step),
            velocity * slope + acceleration * s * impulse};
}

Oscillator::Change Oscillator::after(double s, double velocity, double acceleration) const {
    if (fastest_ * s < 0.5) {
        return earlyChange(s, velocity, acceleration);
    }
    const double decay = std::exp(-slow_ * s);
    const Impulse undecayed = undecayedImpulse(s);
    const double impulse = decay * undecayed.height;
    const double slope = decay * undecayed.velocity;
    const double step = omega_ > 0 ? (1 - slope - damping_ * impulse) / stiffness_
                                   : (s * expRatio(-slow_ * s) - impulse) / fastest_;
    return {velocity * impulse + acceleration * step, velocity * slope + acceleration * impulse};
}

Jacobian Oscillator::flow(double s) const {
    const auto [height, velocity] = undecayedImpulse(s);
    return {velocity + damping_ * height, height, -stiffness_ * height, velocity, -slow_ * s};
}

double Oscillator::crestTime(double velocity, double acceleration) const {
    // The velocity is e^(−slow·s) times v·cos(ωs) − braking·sin(ωs)/ω, or its like without a swing.
    const double braking = slow_ * velocity - acceleration;
    if (omega_ > 0) {
        const double angle = std::atan2(velocity * omega_, braking);
        return (angle < 0 ? angle + 2 * std::numbers::pi : angle) / omega_;
    }
    if (velocity < 0 || braking <= 0) {
        return never;
    }
    return velocity / braking * logRatio(split_ * velocity / braking);
}

double Oscillator::halfPeriod() const {
    return omega_ > 0 ? std::numbers::pi / omega_ : never;
}

std::array<std::complex<double>, 2> Oscillator::exponents() const {
    return {std::complex(-slow_, omega_), std::complex(-slow_ - split_, -omega_)};
}

} // namespace bouncelab
