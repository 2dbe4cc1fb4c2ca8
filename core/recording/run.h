#pragma once

#include "core/io/scenario.h"
#include "core/recording/body_recorder.h"
#include "core/recording/pair_recorder.h"
#include "core/recording/recording.h"
#include "core/recording/timeline.h"
#include "core/recording/trust_recorder.h"

#include <map>
#include <memory>

namespace bouncelab {

/// What a run records. What is not asked for is not computed.
struct Curves {
    bool body = true;
    bool divergence = true;
    bool trust = true;      ///< The trust horizon, if any curve is recorded.
    bool keyframes = false; ///< To go back in time quickly.
    bool positions = false; ///< A hint that takePositions() follows most advances.
};

/// Whether one scenario can go on with the other's run.
bool sameMotion(const Scenario& a, const Scenario& b);

/// A scenario in motion, with the recorders that feed its charts.
class Run {
public:
    explicit Run(const Scenario& scenario, Curves curves = {});

    /// Takes over the looks, the pinned runs and the choice of bodies from a scenario with the same motion.
    /// Curves that the choice affects are recorded again from t = 0 during the next advance.
    /// Returns whether anything that the run delivers has changed.
    bool restyle(const Scenario& scenario);

    /// Goes to any time; the curves keep what is already recorded beyond it. Returns false if the deadline
    /// came first, or to let the caller empty `events`. May throw RunStopped.
    bool advanceTo(double t, Deadline deadline, std::vector<Event>* events = nullptr);

    /// How far an unfinished advance has come, in simulated seconds, with all its bodies and curves.
    [[nodiscard]] double progress() const;
    /// Where the curves end, after an advance that has thrown RunStopped.
    [[nodiscard]] double recordedTime() const;
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// Valid until an advance to an earlier time, or the first one after it.
    [[nodiscard]] const Simulation& simulation() const { return timeline_.simulation(); }
    /// Null if no curve is recorded.
    [[nodiscard]] const std::shared_ptr<const Stage>& stage() const { return stage_; }
    /// What was recorded since the last call.
    Recording takeRecording();
    /// Of every body, after a finished advance. `spare` may be an earlier result, whose memory is used again.
    std::vector<Point> takePositions(std::vector<Point> spare) {
        return timeline_.takePositions(std::move(spare));
    }

private:
    struct Pinned {
        std::unique_ptr<Run> run; ///< Null once it has stopped, or if it moves as this run does.
        double target = 0;
        bool arrived = false;
    };

    void startRecorders();
    /// How far the bodies may go before their mean spacing is collected.
    [[nodiscard]] std::optional<double> nextMeanStop() const;
    void recordMeans(double reached);
    bool advanceCurves(double t, Deadline deadline);
    bool advanceLegs(double t, Deadline deadline, std::vector<Event>* events);
    bool advanceBodies(double t, Deadline deadline, std::vector<Event>* events);
    bool advanceComparisons(double t, Deadline deadline);
    bool advancePinned(double t, Deadline deadline);

    Scenario scenario_;
    Curves curves_;
    Timeline timeline_;
    std::shared_ptr<const Stage> stage_;
    double timeScale_;
    /// A long advance is cut into legs, in which the curves and the bodies take turns. Otherwise the first
    /// would be at the end before the last had begun, and no time would tell how far the run has come.
    std::optional<double> legEnd_;
    double bodiesPassed_ = -1; ///< The end of the latest leg that the bodies have done.
    std::optional<double> nextMean_;
    std::optional<BodyRecorder> body_;
    std::optional<PairRecorder> pair_;
    std::optional<TrustRecorder> trust_;
    std::map<std::string, BodyRecorder> comparisons_;
    std::vector<Pinned> pinned_;
    Recording recording_;
};

} // namespace bouncelab
