#pragma once

#include "core/sound/onsets.h"

namespace bouncelab {

struct ChainLink {
    const Onset* onset = nullptr;
    int bounce = 0; ///< Its number, which skips those that were not heard.
};

/// Onsets that sound alike, and whose gaps shrink as a ball's flights do.
struct Chain {
    std::vector<ChainLink> links; ///< In order of time; at least 3.
    /// The logarithm of how much likelier they are as impacts than as sounds at random times.
    double evidence = 0;

    [[nodiscard]] double time(std::size_t link) const { return links[link].onset->time; }
    [[nodiscard]] Interval times() const { return {time(0), time(links.size() - 1)}; }
    /// The mean of the flights that follow a link, up to the next.
    [[nodiscard]] double flight(std::size_t link) const;
    /// From the first flight to the one after `link`, which is neither the first link nor the last.
    [[nodiscard]] double restitution(std::size_t link) const;
    /// How many links start a flight that is long enough to tell other sounds from the impacts; at least 2.
    [[nodiscard]] std::size_t earlyLinks() const;
};

/// From 1 down to 0: how well `other` passes for the sound of `impact`, at `ratio` times the speed.
double likeness(const Onset& impact, const Onset& other, double ratio);

/// The best chain from each onset that starts one, with the most evidence first. They refer to `onsets`.
std::vector<Chain> chainsAmong(const Onsets& onsets);

/// Finds the start of a chain anew, from what its later links tell of the ball.
Chain tracedBack(const Chain& chain, const Onsets& onsets);

} // namespace bouncelab
