#pragma once

#include "core/systems/spatial/spatial_state.h"

#include <numbers>
#include <optional>

namespace bouncelab::swing {

/// A ball on a straight spring from the origin, in SI units.
struct Pendulum {
    double gravity = 0;
    double mass = 0;
    double stiffness = 0;
    double length = 0;
    double damping = 0;

    /// The square of the angular frequency at which it bounces.
    [[nodiscard]] double rateSquare() const { return stiffness / mass; }
    [[nodiscard]] double hangingLength() const { return length + gravity / rateSquare(); }
    /// Of a small swing. Needs gravity.
    [[nodiscard]] double swingPeriod() const {
        return 2 * std::numbers::pi * std::sqrt(hangingLength() / gravity);
    }

    [[nodiscard]] Energy energyOf(const State& state) const {
        const double stretch = std::sqrt(spatial::squareOf(spatial::centreOf(state))) - length;
        return {mass * spatial::squareOf(spatial::velocityOf(state)) / 2, mass * gravity * state[spatial::Y],
                stiffness * stretch * stretch / 2};
    }

    /// The distances from the origin that `energy` allows, in a direction that rises by `rise` for each
    /// metre.
    [[nodiscard]] std::optional<Interval> reach(double energy, double rise) const {
        const double sag = gravity * rise / rateSquare();
        const double square = sag * sag + 2 * (energy / stiffness - sag * length);
        if (square < 0 || length - sag + std::sqrt(square) < 0) {
            return std::nullopt;
        }
        return Interval{std::max(0.0, length - sag - std::sqrt(square)), length - sag + std::sqrt(square)};
    }

    /// The greatest speed that `energy` allows, which is where the ball would hang at rest.
    [[nodiscard]] double fastest(double energy) const {
        return std::sqrt(2 * std::max(0.0, energy - energyOf({0, -hangingLength()}).total()) / mass);
    }
};

} // namespace bouncelab::swing
