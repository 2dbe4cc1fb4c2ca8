#pragma once

#include "core/instruments/common/settling.h"

namespace bouncelab {

/// A state of rest or a repeating motion, on which others settle.
struct Attractor {
    std::vector<State> orbit; ///< As Settling::orbit.
    Point centre;             ///< Of the motion in the side view, as a mean over time.
    bool isRest = false;
    bool hasNeighbourhood = false; ///< Whether all that was tried from near it has settled on it.
};

/// What a motion that has just settled on `orbit` is. Advances the simulation.
Attractor attractorReached(Simulation& simulation, const Model& model, const Parameters& parameters,
                           std::vector<State> orbit, const std::stop_token& stop);

/// The attractors of one law of motion. Threads may share it while none adds.
class Attractors {
public:
    static constexpr std::size_t most = 7;
    /// To which a state must repeat, as a share of its size.
    static constexpr double tolerance = 1e-7;

    /// `starts` tell how large the motions are.
    Attractors(const Model& model, Parameters parameters, std::span<const State> starts);

    [[nodiscard]] const std::vector<Attractor>& all() const { return known_; }
    [[nodiscard]] std::optional<std::size_t> find(const std::vector<State>& orbit) const;
    /// The one that a motion through this state is about to settle on, if that is safe to say.
    [[nodiscard]] std::optional<std::size_t> near(const State& state) const;
    /// Returns its index; nothing if there are too many. Its neighbourhood is tried for `looks` at most.
    std::optional<std::size_t> add(Attractor attractor, std::size_t looks, const std::stop_token& stop);

private:
    [[nodiscard]] bool passes(const Attractor& attractor, const State& state, double within) const;

    const Model& model_;
    Parameters parameters_;
    StateScale scale_;
    std::vector<Attractor> known_;
};

} // namespace bouncelab
