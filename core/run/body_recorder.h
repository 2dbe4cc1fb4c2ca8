#pragma once

#include "core/engine/model.h"
#include "core/run/pacer.h"
#include "core/run/recording.h"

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
    void store(const Sample& sample, BodyRecord& record) const;
    void storeEvents(const Stage* stage, BodyRecord& record);

    std::unique_ptr<Simulation> body_;
    std::unique_ptr<BounceLog> log_;
    std::size_t stateColumns_;
    bool hasWaves_;
    double step_;
    double startEnergy_ = 0;
    std::vector<Event> events_;
    std::uint64_t rows_ = 0;
    double reached_ = -1;
    double lastSample_ = 0;
    double lastEvent_ = 0;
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
