#pragma once

#include "core/measure/curve_fit.h"
#include "core/measure/own_bounces.h"

namespace bouncelab {

/// From one impact to the next.
struct Hop {
    Interval times;
    double peak = 0;        ///< Above the floor.
    double arrival = 0;     ///< The speed of the impact that starts it.
    double restitution = 0; ///< Of that impact.
};

/// How a camera distorts heights. Gravity and the start height are those at the mean scale of the first fall.
struct Perspective {
    double tilt = 0;      ///< The ball's distance grows by this share for each unit of height.
    double drift = 0;     ///< From the first impact on, the floor under the ball seems to rise at this speed,
    double recession = 0; ///< and the ball's distance grows by this share in a unit of time.
};

/// The floor model's height against time in closed form, counted from the top of the first flight.
/// Unlike the simulation it takes any values, such as a drag just below 0, so that a fit can cross them.
struct BouncePath {
    enum Index {
        Restitution,
        Gravity,
        Height,
        Top,
        Floor,
        Drag,
        Slope,
        Reference,
        Bend,
        Tilt,
        Drift,
        Recession,
        Own
    };

    double restitution = 0;
    double gravity = 0;
    double height = 0; ///< Of the first top, above the floor.
    double top = 0;    ///< The time of the first top.
    double floor = 0;
    double drag = 0;
    bool held = true; ///< Before its top the ball waits there; otherwise it is on its way up.
    double slope = 0; ///< This and the next two are as in RestitutionLaw.
    double reference = 0;
    double bend = 0;
    Perspective view;
    Values own; ///< The restitutions of the first bounces, if they follow no law.

    static BouncePath from(const Values& values, bool held);
    [[nodiscard]] Values values() const;
    [[nodiscard]] RestitutionLaw law() const { return {restitution, slope, reference, bend}; }
    /// Every path that is held, or not, as this one is, with all free but the drag, the slope, the bend and
    /// the view.
    [[nodiscard]] CurveFamily family(double size) const;

    void heightsAt(Points points, std::span<double> heights) const;
    /// The first flights after the fall.
    [[nodiscard]] std::vector<Hop> flights(std::size_t most) const;
    [[nodiscard]] double fallTime() const;
    /// When the hops have shrunk to 0.1% of the first height, roughly.
    [[nodiscard]] double restTime() const;
    /// The velocity at a time before the first top, of a ball that is not held.
    [[nodiscard]] double risingVelocity(double t) const;
};

} // namespace bouncelab
