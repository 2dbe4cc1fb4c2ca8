#pragma once

#include "core/engine/orbit_finder.h"
#include "core/math/cycle_solver.h"
#include "core/systems/bowl/setup.h"

namespace bouncelab::bowl {

/// A parabola between two impacts.
struct Hop {
    State start{};
    double time = 0;
};

/// From one elastic impact on the bowl to the next, by way of any on walls and ceiling, at one energy.
/// A point's x is the place: the angle from the bottom on a circle or ellipse, and x/radius otherwise.
/// Its y is the velocity along the surface, over the speed that the energy gives at the lowest point.
class ImpactMap final : public CycleMap {
public:
    /// At the energy of `state`.
    ImpactMap(const Setup& setup, const State& state);
    ImpactMap(const Setup& setup, double energy) : setup_(setup), energy_(energy) {}

    [[nodiscard]] std::optional<MapStep> step(Point point) const override;

    [[nodiscard]] double energy() const { return energy_; }
    /// The point of a state that is just leaving the bowl.
    [[nodiscard]] Point pointOf(const State& state) const;
    /// The first `count` impacts after `state`; fewer if the ball slides or stays away.
    [[nodiscard]] std::vector<Point> impactsAfter(const State& state, std::size_t count) const;
    /// The flights from a point to its image; none where the map is not defined.
    [[nodiscard]] std::vector<Hop> hopsFrom(Point point) const;

private:
    Setup setup_;
    double energy_; ///< J/kg.
};

} // namespace bouncelab::bowl
