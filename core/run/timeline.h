#pragma once

#include "core/engine/bulk_readings.h"
#include "core/engine/model.h"
#include "core/run/pacer.h"

#include <map>
#include <memory>

namespace bouncelab {

/// A simulation that can be brought to any time, earlier ones too. An earlier time is a keyframe and a
/// replay, which gives the same bits as the unbroken run.
class Timeline {
public:
    /// When the keyframes outgrow either limit, every second one goes.
    static constexpr std::size_t keyframeBytes = std::size_t{64} << 20U;
    static constexpr std::size_t mostKeyframes = 256;

    /// Without `keyframes`, going back replays from the start.
    Timeline(const Model& model, Parameters parameters, bool keyframes);

    /// Does a few milliseconds' work towards `t`, and returns whether it is there. Any call may name
    /// another time. Events are listed only on the first pass through a stretch of time.
    /// With `isPaced`, a list ends where the clock says, and not always in the same place.
    bool moveTowards(double t, std::vector<Event>* events, bool isPaced = false);
    /// Begins the first pass again from t = 0, so that events are listed anew.
    void restart();
    /// How far the first pass has come, or is just going.
    [[nodiscard]] double frontTime() const { return front_.time; }
    /// As Simulation::listOnly(), until the next restart.
    void listOnly(std::span<const std::size_t> bodies) { front_.simulation->listOnly(bodies); }
    /// A copy of the latest state that is at hand from `t` or before, or else the start.
    [[nodiscard]] std::unique_ptr<Simulation> latestUpTo(double t) const;

    /// Where the last move went.
    [[nodiscard]] const Simulation& simulation() const { return *(replaying_ ? replay_ : front_).simulation; }
    /// Of the first pass through time; null if the system has no such ability.
    [[nodiscard]] BulkReadings* bulkReadings() const { return front_.bulkReadings(); }
    /// Has the positions read during each move, where the system can.
    void expectPositions();
    /// Of every body, after a move that arrived. Empty unless they were read on the way.
    std::vector<Point> takePositions(std::vector<Point> spare);
    [[nodiscard]] std::size_t keyframeFootprint() const {
        return keyframes_.size() * front_.simulation->footprint();
    }

private:
    struct Head {
        std::unique_ptr<Simulation> simulation;
        double time = 0; ///< The target of its last advance, which it cannot go back from.
        bool arrived = false;

        [[nodiscard]] BulkReadings* bulkReadings() const {
            return dynamic_cast<BulkReadings*>(simulation.get());
        }
    };

    bool move(Head& head, double t, std::vector<Event>* events, bool isPaced);
    void keepKeyframe();
    void rewindFor(double t);

    const Model* model_;
    Parameters parameters_;
    Pacer pacer_;
    Head front_; ///< The furthest that the run has come.
    Head replay_;
    bool replaying_ = false;
    bool expectsPositions_ = false;
    std::map<double, std::unique_ptr<Simulation>> keyframes_;
    double interval_;
    std::optional<double> nextKeyframe_;
};

} // namespace bouncelab
