#pragma once

#include "core/engine/model.h"
#include "core/math/multipliers.h"

namespace bouncelab {

enum class OrbitFamily { Vertical, TwoBounce, Found };

inline constexpr std::size_t mostOrbitBounces = 12;

/// Enough to rebuild an orbit.
struct OrbitChoice {
    OrbitFamily family = OrbitFamily::Vertical;
    double end = 0;          ///< The end point: the height of a vertical orbit, the x of a two-bounce one.
    State state{};           ///< A state in mid-flight on a found orbit.
    std::size_t bounces = 0; ///< Of a found orbit; 0 if none has been found.

    bool operator==(const OrbitChoice&) const = default;
};

struct PeriodicOrbit {
    OrbitChoice choice; ///< With its end point brought within what is possible.
    double period = 0;  ///< Seconds.
    std::size_t bounces = 0;
    Multipliers multipliers;
    State start{}; ///< In mid-flight, where a level row of bodies has room and lies across the path.
    Point endPoint;
    std::vector<std::vector<Point>> arcs; ///< A stretch that is flown both ways is here once.
    std::vector<Point> impacts;
    std::vector<Point> neighbour; ///< A path that starts a little to one side, over several bounces.
};

/// The periodic orbits of one scenario. Immutable, so that threads can share it.
/// All but obstacle() expect that the family has no obstacle.
class OrbitFinder {
public:
    virtual ~OrbitFinder() = default;

    /// Why the scenario has no orbits of this family.
    [[nodiscard]] virtual std::optional<Advice> obstacle(OrbitFamily family) const = 0;
    /// Nothing if a found orbit does not exist in this scenario.
    [[nodiscard]] virtual std::optional<PeriodicOrbit> orbit(const OrbitChoice& choice) const = 0;
    /// The orbit of the same kind whose end point is at `end`, or as near as the kind goes.
    [[nodiscard]] virtual PeriodicOrbit moved(const PeriodicOrbit& orbit, double end) const = 0;
    /// The value of OrbitChoice::end that a pointer at `point` asks for.
    [[nodiscard]] virtual double endNear(OrbitFamily family, Point point) const = 0;
    /// The end point of the family's orbit that the scenario starts on, if that is plain to see.
    [[nodiscard]] virtual std::optional<double> endOfStart(OrbitFamily family) const = 0;
    /// The end points at which the family is stable. Not for found orbits.
    [[nodiscard]] virtual std::vector<Interval> stableEnds(OrbitFamily family) const = 0;
    /// Different orbits of just this many bounces, at the energy of `state`, from the close returns of the
    /// path through it. The most stable come first. Its work is bounded, but too much for the window's
    /// thread.
    [[nodiscard]] virtual std::vector<PeriodicOrbit> search(const State& state,
                                                            std::size_t bounces) const = 0;
    /// The scenario with its middle body on the orbit, and the row closed up if it would not fit.
    /// Nothing if that start is beyond the parameters' limits.
    [[nodiscard]] virtual std::optional<Parameters> launch(const PeriodicOrbit& orbit) const = 0;
};

} // namespace bouncelab
