#pragma once

#include "core/math/geometry.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace bouncelab {

/// One body's state, in the order of ModelInfo::state. Unused entries are 0.
using State = std::array<double, 6>;

/// In joules, or joules per kilogram for a body that has no mass parameter.
struct Energy {
    double kinetic = 0;
    double gravitational = 0;
    double elastic = 0;
    double work = 0;       ///< Done on the body since t = 0 by a moving table, paddle or support.
    double waves = 0;      ///< All of a sheet's energy that is not in the dip under the body.
    double rotational = 0; ///< The part of `kinetic` that is in the spin, where the system tells it.

    [[nodiscard]] double total() const { return kinetic + gravitational + elastic + waves; }
    bool operator==(const Energy&) const = default;
};

/// One body at one time.
struct Sample {
    double t = 0;
    State state{};
    Energy energy;

    bool operator==(const Sample&) const = default;
};

struct Event {
    std::size_t body = 0;
    std::size_t kind = 0; ///< Index into ModelInfo::eventKinds.
    Sample before;
    Sample after;
    std::optional<std::uint32_t> piece; ///< See ModelInfo::piecesKey.
    /// The other body of a collision. The two events of one collision are listed one after the other.
    std::optional<std::uint32_t> other;

    bool operator==(const Event&) const = default;
};

/// Where the bodies are, in a system that they can enter and leave.
struct Census {
    std::size_t waiting = 0;
    std::size_t inside = 0;
    std::size_t escaped = 0;        ///< They have left the scene for good, through no exit.
    std::vector<std::size_t> exits; ///< How many each has counted, in the order of Stage::exits().

    bool operator==(const Census&) const = default;
};

/// Sums over the bodies that the census has inside, in a world where they hit each other.
struct Totals {
    Energy energy;
    Point momentum;
    /// Boltzmann's constant times the temperature, in joules: a body's mean energy of translation, seen from
    /// the centre of mass.
    double temperature = 0;
    double meanSquaredDisplacement = 0; ///< From the start, counted on across the seams of a repeating plane.
    double shareAtHome = 1;             ///< Of those on the side where they began; see BallDetail.

    // The pressure over a stretch of time, in N/m, is the mean of the first plus the growth of the second
    // for each second. In a plane that repeats both ways and has no wall, they are the two terms of the
    // virial theorem. Elsewhere the first is 0, and the second is the normal impulse on the walls over their
    // length.
    double kineticPressure = 0;
    double pressureImpulse = 0;
    std::vector<Point> impulses; ///< On each piece since t = 0, in N·s.

    bool operator==(const Totals&) const = default;
};

/// What pictures and histograms need of a point ball, beside its position.
struct BallDetail {
    float speed = 0;
    float angle = 0; ///< By which it has turned anticlockwise since its start, less whole turns.
    float mass = 1;
    bool beganLeft = false; ///< Of the middle of the box that holds the start.
    bool isInside = false;  ///< As in Census.

    bool operator==(const BallDetail&) const = default;
};

/// Values on a regular grid over a level rectangle, such as the height of a sheet.
struct Field {
    Box region; ///< In x and z. Its corners are points of the grid.
    std::size_t columns = 0;
    std::vector<double> values; ///< Row by row.

    bool operator==(const Field&) const = default;
};

/// A number for each cell of a square grid over a part of the side view.
struct Cells {
    Box region;
    std::size_t side = 0;
    std::vector<double> values; ///< Row by row, from the bottom.

    bool operator==(const Cells&) const = default;
};

/// Work that one call may do, in events and integrator steps over all bodies.
using Budget = std::uint64_t;

/// A running system. Its results depend on its parameters alone: not on how time is sliced, on budgets,
/// on threads, or on cloning. One thread uses it at a time.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// Handles every event up to and including time `t`, and appends each to `events` if given, each body's
    /// in time order. Returns false if the budget ran out first; call again with the same `t` to go on.
    /// Every call makes progress. `t` never decreases. May throw RunStopped.
    virtual bool advanceTo(double t, Budget budget, std::vector<Event>* events) = 0;

    /// The time reached; while an advance is unfinished, an estimate for a progress display.
    [[nodiscard]] virtual double time() const = 0;
    /// Events so far, over all bodies.
    [[nodiscard]] virtual std::uint64_t eventCount() const = 0;
    [[nodiscard]] virtual std::size_t bodyCount() const { return 1; }
    /// A copy that goes on exactly as the original does.
    [[nodiscard]] virtual std::unique_ptr<Simulation> clone() const = 0;

    /// About how many bytes a clone takes.
    [[nodiscard]] virtual std::size_t footprint() const { return 4096; }

    /// A body at time(). This and the readers below need the last advance to be finished.
    [[nodiscard]] virtual Sample sample(std::size_t body) const = 0;
    /// Whatever moves but is no body. Only the system's own stage and channels know what each one is.
    [[nodiscard]] virtual std::vector<Field> fields() const { return {}; }
    /// Likewise, numbers that the states do not tell, such as a force of contact.
    [[nodiscard]] virtual std::vector<double> readings() const { return {}; }
    [[nodiscard]] virtual std::optional<Census> census() const { return std::nullopt; }
    /// Adds `weight` to the cell of each body that the census has inside.
    virtual void addPresence(Cells& /*cells*/, double /*weight*/) const {}
    /// Takes a pass over all the bodies.
    [[nodiscard]] virtual std::optional<Totals> totals() const { return std::nullopt; }
    /// Of every body; empty if they have no size, or are too many to tell apart.
    [[nodiscard]] virtual std::vector<BallDetail> details() const { return {}; }
    /// A hint that only the events of these bodies need be listed from now on. Clones keep it.
    virtual void listOnly(std::span<const std::size_t> /*bodies*/) {}

    // For ensembles, which answer in bulk and in their own precision. The defaults read sample(), and
    // take the first two state columns as the position.
    virtual void positions(std::span<Point> out) const;
    /// The position of body `b` less that of body `a`.
    [[nodiscard]] virtual Point offset(std::size_t a, std::size_t b) const;
    /// The mean distance between successive bodies.
    [[nodiscard]] virtual double meanSpacing() const;

protected:
    Simulation() = default;
    Simulation(const Simulation&) = default;
    Simulation& operator=(const Simulation&) = default;
};

/// A run, with the time that it is to reach next.
template <class Run>
struct GoalOf {
    Run* run = nullptr;
    double t = 0;
};
using Goal = GoalOf<Simulation>;

/// Advances to `t` however long it takes. For tests and for work that is known to be short.
void runTo(Simulation& simulation, double t, std::vector<Event>* events = nullptr);

} // namespace bouncelab
