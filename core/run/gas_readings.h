#pragma once

#include "core/engine/simulation.h"

namespace bouncelab {

/// The integral of the pressure over time, from readings of a world's totals.
class PressureSum {
public:
    /// The first is at t = 0.
    void add(double t, const Totals& totals);

    [[nodiscard]] double whole() const { return kinetic_ + impulse_; }
    /// Of Totals::kineticPressure alone, which is taken to be straight between readings.
    [[nodiscard]] double kinetic() const { return kinetic_; }

private:
    double time_ = 0;
    double lastKinetic_ = 0;
    double kinetic_ = 0;
    double impulse_ = 0;
};

/// Given an integral against time, the mean of what it sums over each whole window, at the window's middle.
/// A window ends at the first point that is at or past a multiple of `window`.
std::vector<Point> windowMeans(std::span<const Point> integral, double window);

/// The speeds of the bodies that are inside, and what they would be in equilibrium.
class SpeedCounts {
public:
    SpeedCounts(std::span<const BallDetail> balls, const Totals& totals);

    /// Below this lie all but a few in a thousand, in equilibrium. Positive.
    [[nodiscard]] double usualTop() const { return usualTop_; }
    /// How many there are in each of `count` bins of this width from 0, and then how many are faster.
    [[nodiscard]] std::vector<std::size_t> histogram(double width, std::size_t count) const;
    /// Bodies for each m/s, by Maxwell's law in the plane: at the world's temperature, about the velocity of
    /// its centre of mass, and summed over the masses. NaN if there is no temperature.
    [[nodiscard]] double maxwellAt(double speed) const;
    [[nodiscard]] std::size_t count() const { return count_; }

private:
    struct Kind {
        double count = 0;
        double mass = 0; ///< Of them all.
    };

    std::span<const BallDetail> balls_;
    std::vector<Kind> kinds_;
    std::size_t count_ = 0;
    double temperature_;
    double drift_ = 0;
    double usualTop_ = 1;
};

} // namespace bouncelab
