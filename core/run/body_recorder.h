#pragma once

#include "core/run/body_scribe.h"
#include "core/run/pacer.h"

#include <deque>
#include <memory>

namespace bouncelab {

/// Follows one body in a simulation of its own, and samples it at times that depend on the motion alone,
/// so that curves are the same at any frame rate or speed. Both sides of every event are samples.
class BodyRecorder {
public:
    BodyRecorder(const Model& model, const Parameters& parameters, std::size_t body);

    /// Records up to `t`, unless it already has. Returns false if the deadline came first. `stage` may be
    /// null if no marks are wanted.
    bool advanceTo(double t, Deadline deadline, const Stage* stage, BodyRecord& record);

    /// How far it has recorded.
    [[nodiscard]] double time() const { return std::max(reached_, 0.0); }

private:
    /// Chooses the next sample's time. Returns false if it must look further ahead first.
    bool plan();

    std::unique_ptr<Simulation> body_;
    BodyScribe scribe_;
    double step_;
    std::vector<Event> events_;
    double reached_ = -1;
    double lastSample_ = 0;
    std::optional<double> nextSample_ = 0.0;
    std::optional<double> unfinished_; ///< The target of an advance that ran out of budget.

    // A copy runs ahead to find the coming events, so that a short flight gets enough samples too.
    // With waves that would double the work, and they need close samples anyway.
    std::unique_ptr<Simulation> scout_;
    double scoutTarget_ = 0;
    bool scoutArrived_ = true;
    std::deque<double> comingEvents_;
};

} // namespace bouncelab
