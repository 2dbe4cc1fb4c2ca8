#pragma once

// Free flight with air drag, h″ = −g − k·h′·|h′|, in closed form.
//
// With ν = √(gk), let S = sin(νs)/ν and C = cos νs on the way up, and their hyperbolic likes on the way down.
// From a velocity v, with P = C + k·|v|·S, the height changes by ±ln(P)/k and the velocity by a·S/P, where a
// is the first acceleration. All is written so that k may be 0.

#include "core/systems/vertical/piecewise_motion.h"

namespace bouncelab {

struct Air {
    double gravity = 0;
    double drag = 0; ///< 1/m.

    [[nodiscard]] double acceleration(double velocity) const;
    /// How far a ball climbs from an upward velocity.
    [[nodiscard]] double rise(double velocity) const;
    /// How long the last `distance` of a climb takes.
    [[nodiscard]] double climbTime(double distance) const;
};

class Flight {
public:
    /// Since the start.
    struct Change {
        double height = 0;
        double velocity = 0;
    };

    struct Arrival {
        double time = 0;
        double speed = 0;
    };

    Flight(const Air& air, double velocity);

    [[nodiscard]] double startVelocity() const { return velocity_; }
    /// When and how far above the start the ball turns; 0 for one that starts downwards.
    [[nodiscard]] double apexTime() const { return apexTime_; }
    [[nodiscard]] double rise() const { return rise_; }

    [[nodiscard]] Change after(double s) const;
    /// As after(), less the height that the start velocity alone would gain. Keeps its digits at tiny times.
    [[nodiscard]] Change bend(double s) const;
    [[nodiscard]] Jacobian flow(double s) const;
    /// The ball on its way down, `depth` below the start. That place must not lie above the apex.
    [[nodiscard]] Arrival fall(double depth) const;

private:
    /// A stretch on one side of the apex.
    struct Leg {
        Change change;
        double lever; ///< S/P, which is ∂height/∂v.
        double keep;  ///< 1/P², which is ∂velocity/∂v.
    };

    [[nodiscard]] Leg leg(double velocity, double s) const;
    [[nodiscard]] bool turnsBefore(double s) const { return velocity_ > 0 && s > apexTime_; }

    Air air_;
    double velocity_;
    double apexTime_ = 0;
    double rise_ = 0;
};

} // namespace bouncelab
