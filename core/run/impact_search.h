#pragma once

#include "core/run/pacer.h"
#include "core/scenario/scenario.h"

#include <deque>
#include <memory>

namespace bouncelab {

/// Finds the followed body's next or previous impacts by replaying that body alone.
/// An impact is an event at which the velocity jumps, or which the bounce table lists.
class ImpactSearch {
public:
    /// Looks for the impact `count` places after time `from`, or before it if `count` is negative.
    ImpactSearch(const Scenario& scenario, double from, int count);

    /// Returns false if the deadline came first.
    bool work(Deadline deadline);
    /// The impact's time. With too few impacts: the last one ahead, or else `from`; going back, 0.
    [[nodiscard]] double result() const;

private:
    std::unique_ptr<Simulation> body_;
    std::unique_ptr<BounceLog> log_;
    double from_;
    double end_;
    int count_;
    std::deque<double> found_;
};

} // namespace bouncelab
