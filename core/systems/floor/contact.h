#pragma once

#include "core/systems/vertical/piecewise_motion.h"

#include <cmath>
#include <numbers>

namespace bouncelab {

/// An impact that lasts: half a period of a damped oscillator, with no gravity. The height is
/// −(speed/ω)·e^(−γs)·sin ωs, with ω = π/duration and γ = −ln(restitution)/duration.
/// At restitution 0 this is its limit: the ball stops dead.
struct Contact {
    double duration = 0;
    double restitution = 0;
    double speed = 0; ///< At the touch.

    struct Moment {
        double height = 0;
        double velocity = 0;
        double acceleration = 0;
        double elasticEnergy = 0;
    };

    [[nodiscard]] Moment after(double s) const {
        if (restitution == 0) {
            return {0, s > 0 ? 0 : -speed};
        }
        const double part = s / duration;
        const double omega = std::numbers::pi / duration;
        const double ratio = -std::log(restitution) / std::numbers::pi; // γ/ω
        const double amplitude = speed * std::pow(restitution, part);
        const double sine = amplitude * std::sin(std::numbers::pi * part);
        const double velocity = ratio * sine - amplitude * std::cos(std::numbers::pi * part);
        const double stiffness = 1 + ratio * ratio; // In units of ω².
        return {0 - sine / omega, velocity, omega * (stiffness * sine - 2 * ratio * velocity),
                stiffness * sine * sine / 2};
    }

    // In contact a deviation is held as a delay of the touch and a change of its speed, since every contact
    // is the same curve, shifted and scaled.
    [[nodiscard]] Jacobian entry(double flightAcceleration) const {
        return {1 / speed, 0, -flightAcceleration / speed, -1};
    }

    [[nodiscard]] Jacobian flow(double s) const {
        const Moment now = after(s);
        return {-now.velocity, now.height / speed, -now.acceleration, now.velocity / speed};
    }

    [[nodiscard]] Jacobian exit(double flightAcceleration) const {
        return {-restitution * speed, 0, -flightAcceleration, restitution};
    }
};

} // namespace bouncelab
