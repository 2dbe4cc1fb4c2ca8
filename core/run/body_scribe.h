#pragma once

#include "core/engine/model.h"
#include "core/run/recording.h"

#include <memory>

namespace bouncelab {

/// Writes one body's samples and events into its record.
class BodyScribe {
public:
    BodyScribe(const Model& model, const Parameters& parameters);

    /// Before anything is stored.
    void startFrom(const Sample& start) { startEnergy_ = start.energy.total(); }
    /// Leaves out a sample at the time of the last event. The event's own state is exact; evaluated anew at
    /// the rounded time it would be less so.
    void storeSample(const Sample& sample, BodyRecord& record) const;
    /// Those of other bodies than `body` go at most into the table. `stage` may be null if no marks are
    /// wanted.
    void storeEvents(std::span<const Event> events, std::size_t body, const Stage* stage, BodyRecord& record);

    [[nodiscard]] double lastEvent() const { return lastEvent_; }
    [[nodiscard]] bool wantsAllBodies() const { return log_ && log_->isOfAllBodies(); }

private:
    void store(const Sample& sample, BodyRecord& record) const;

    std::unique_ptr<BounceLog> log_;
    std::vector<std::size_t> channels_; ///< Those that the system has.
    double startEnergy_ = 0;
    std::uint64_t rows_ = 0;
    double lastEvent_ = 0;
};

} // namespace bouncelab
