#pragma once

// What a model's optional abilities give to the chaos instruments.

#include "core/engine/parameters.h"
#include "core/engine/quantity.h"
#include "core/engine/simulation.h"
#include "core/math/exponent.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bouncelab {

/// An infinitesimal difference of state: direction · e^logScale. The two parts keep it from overflowing.
/// Where contact wipes out every difference, the direction is 0.
struct Deviation {
    State direction{};
    double logScale = 0;

    /// −∞ if it is wiped out.
    [[nodiscard]] double logSize() const;
};

/// The stretches between lasting contacts, taken together.
struct Flights {
    std::uint64_t contacts = 0; ///< How often lasting contact has begun.
    double time = 0;
    double logGrowth = 0; ///< Of a deviation that starts afresh wherever contact has erased it.
    bool areOver = false; ///< The body is known to rest for good.
    bool hasLeft = false; ///< They are over because the body has gone through an exit.
};

/// One body together with a deviation that follows the linearised motion, and jumps at each event.
class TangentFlow {
public:
    virtual ~TangentFlow() = default;

    /// As Simulation::advanceTo.
    virtual bool advanceTo(double t, Budget budget) = 0;
    /// The same bits as the body's plain simulation gives.
    [[nodiscard]] virtual Sample sample() const = 0;
    [[nodiscard]] virtual Deviation deviation() const = 0;
    [[nodiscard]] virtual Flights flights() const = 0;
};

using FlowGoal = GoalOf<TangentFlow>;

/// A Poincaré section of one scenario. Immutable, so that threads can share it.
class Section {
public:
    virtual ~Section() = default;

    [[nodiscard]] virtual Quantity horizontal() const = 0;
    [[nodiscard]] virtual Quantity vertical() const = 0;
    /// The part of the plane that is worth seeding and showing.
    [[nodiscard]] virtual Box bounds() const = 0;
    /// A valid scenario whose orbit passes through `point`; nothing if no orbit does.
    [[nodiscard]] virtual std::optional<Parameters> startAt(Point point) const = 0;
    /// An orbit crosses the section at each multiple of this time, or at events if it is 0.
    [[nodiscard]] virtual double period() const { return 0; }
    /// Where crossings are no events of the system: a run on from `start` whose events they are.
    [[nodiscard]] virtual std::unique_ptr<Simulation> watchFrom(const Sample& /*start*/) const {
        return nullptr;
    }
    /// Whether an event is a crossing.
    [[nodiscard]] virtual bool crosses(const Event& /*event*/) const { return false; }
    /// Where the state at a crossing (just after it, for an event) lies in the plane. The sample must be of
    /// the scenario that this section was made from: startAt() may shift the drive's phase.
    [[nodiscard]] virtual Point project(const Sample& sample) const = 0;
};

/// Finite-time exponents over the points from which a body can be dropped. Immutable.
class DropMap {
public:
    virtual ~DropMap() = default;

    [[nodiscard]] virtual Box bounds() const = 0;
    /// For each drop from rest, the growth rate over `bounces` impacts, and its error as an estimate of the
    /// rate for all time. NaN for a point outside. Runs on the calling thread.
    virtual void exponents(std::span<const Point> drops, std::size_t bounces,
                           std::span<Exponent> out) const = 0;
    /// The scenario with its bodies dropped at `point`; nothing for a point outside.
    [[nodiscard]] virtual std::optional<Parameters> dropAt(Point point) const = 0;
};

} // namespace bouncelab
