#pragma once

#include "core/instruments/common/following.h"
#include "core/instruments/common/state_scale.h"

namespace bouncelab {

/// A motion that repeats after some cycles of its drive.
struct DrivenOrbit {
    State state{};          ///< At a multiple of the drive's period.
    std::size_t period = 1; ///< The fewest cycles after which the whole state returns.
    double trace = 0;       ///< The sum of the multipliers.
    double largest = 0;     ///< The size of the largest multiplier.
    /// How far the least real multiplier is above −1, where the period doubles; 1 if none is real.
    double flipMargin = 1;
    double foldMargin = 1; ///< Likewise of the greatest below 1, where the orbit ends or merges with another.
    double accuracy = 0;   ///< Of the multipliers.
    bool isWhole = false;  ///< Whether they are those of the tangent map, over every column of the state.

    [[nodiscard]] bool attracts() const { return largest < 1 - accuracy; }
};

/// The map that takes a driven body's whole state from one cycle of the drive to the next. Each of its
/// answers is empty if the motion cannot be followed, or a stop was requested.
class DriveMap {
public:
    static constexpr std::size_t longestPeriod = 64;

    /// The parameters must be valid, with a drive and one body.
    DriveMap(const Model& model, Parameters parameters, std::stop_token stop);

    [[nodiscard]] std::optional<State> after(const State& state, std::size_t cycles) const;
    /// By Newton's method, so it need not attract. Its own period may be a part of the one asked for.
    [[nodiscard]] std::optional<DrivenOrbit> orbitNear(State guess, std::size_t period) const;
    /// The orbit that a motion from `state` is settling on, even if it has some way to go. Just beyond a
    /// doubling that may not be found, and the orbit that the motion has yet to leave stands in for it.
    [[nodiscard]] std::optional<DrivenOrbit> attractorOf(const State& state) const;
    /// From `state` to the nearest state that an orbit has at a multiple of the drive's period.
    [[nodiscard]] double distance(const State& state, const DrivenOrbit& orbit) const;
    /// The attracting orbit of twice the `period` that the plain motion from near `state` settles on, if it
    /// does.
    [[nodiscard]] std::optional<DrivenOrbit> doubledFrom(State state, std::size_t period) const;
    /// How far apart the two halves of an orbit get.
    [[nodiscard]] double splitOf(const DrivenOrbit& doubled) const;

private:
    /// The state at the start and after each cycle.
    [[nodiscard]] std::vector<State> strobes(const State& state, std::size_t cycles) const;
    /// What becomes of a unit deviation in one column.
    [[nodiscard]] std::optional<State> derivative(const State& state, std::size_t cycles, std::size_t column,
                                                  const StateScale& scale) const;
    [[nodiscard]] StateScale scaleOf(const State& state) const { return {model_.info, {&state, 1}, cycle_}; }

    const Model& model_;
    Parameters parameters_;
    std::stop_token stop_;
    double cycle_;
    bool hasTangents_;
};

} // namespace bouncelab
