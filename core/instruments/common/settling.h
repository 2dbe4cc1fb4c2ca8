#pragma once

#include "core/instruments/common/following.h"
#include "core/instruments/common/state_scale.h"

namespace bouncelab {

/// The time between two looks at a motion that is settling: the drive's period, or else one that is out of
/// step with any free swing, so that only rest repeats.
double lookingTime(const Model& model, const Parameters& parameters);

/// What a motion has come to.
struct Settling {
    static constexpr std::size_t longestPeriod = 32;

    Ending ending = Ending::Complete;
    /// The state at each look through one period; empty if it does not repeat yet.
    std::vector<State> orbit;
    std::optional<std::size_t> foreseen; ///< What a Foresight has said.
};

/// The number of what a motion through a state is sure to come to, if that is known.
using Foresight = std::function<std::optional<std::size_t>(const State&)>;

/// A run at time 0, with the parameters that started it.
struct Unsettled {
    Simulation* run = nullptr;
    const Parameters* parameters = nullptr;
};

/// Looks at each run until its state repeats to within `tolerance` of its size, or its end is
/// foreseen, but at most `looks` times. No result depends on the other runs.
std::vector<Settling> settle(const Model& model, std::span<const Unsettled> runs, std::size_t looks,
                             double tolerance, const std::stop_token& stop, const Foresight& foresee = {});

} // namespace bouncelab
