#pragma once

#include "core/run/timeline.h"
#include "core/scenario/scenario.h"

#include <deque>
#include <memory>

namespace bouncelab {

/// Finds the followed body's next or previous impacts by replaying that body alone. Where bodies interact
/// it replays the world, and finds those of every body if the table lists them all.
/// An impact is an event at which the velocity jumps, or which the bounce table lists.
class ImpactSearch {
public:
    /// Looks for the impact `count` places after time `from`, or before it if `count` is negative.
    /// `known` spares a world most of its replay. It must outlive the work.
    ImpactSearch(const Scenario& scenario, double from, int count, const Timeline* known = nullptr);

    /// Returns false if the deadline came first.
    bool work(Deadline deadline);
    /// The impact's time. With too few impacts: the last one ahead, or else `from`; going back, 0.
    [[nodiscard]] double result() const;

private:
    /// From the latest known state up to `t`.
    void startWorld(double t);

    const Timeline* known_;
    std::unique_ptr<Simulation> body_;
    std::optional<std::size_t> only_; ///< The one body of a world whose events count.
    double start_ = 0;
    std::unique_ptr<BounceLog> log_;
    double from_;
    double end_;
    int count_;
    std::deque<double> found_;
};

} // namespace bouncelab
