#pragma once

#include "core/run/body_recorder.h"
#include "core/run/frame.h"
#include "core/run/gas_recorder.h"
#include "core/run/pair_recorder.h"
#include "core/run/presence_recorder.h"
#include "core/run/recording.h"
#include "core/run/timeline.h"
#include "core/run/trust_recorder.h"
#include "core/scenario/scenario.h"

#include <map>
#include <memory>

namespace bouncelab {

/// What a run records. What is not asked for is not computed.
struct Curves {
    bool body = true;
    bool divergence = true;
    bool trust = true;      ///< The trust horizon, if any curve is recorded.
    bool keyframes = false; ///< To go back in time quickly.
    bool positions = false; ///< A hint that frame() follows most advances.
    bool presence = false;  ///< Where the bodies have been, in a system that has a chart of it.
    /// What is costly is recorded only while its chart is open: presence, and the divergence of a system
    /// with waves, of a crowd among pieces or of bodies that interact. Nor is their past then run again for a
    /// newly chosen body, until a chart or the table shows it.
    bool thrifty = false;
};

/// Whether the scenario has a chart open that plots where the bodies have been.
bool showsPresence(const Scenario& scenario);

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
    /// came first, or to let the caller empty `events`. May throw RunStopped. Whoever wants
    /// events must ask for them from the first advance on.
    bool advanceTo(double t, Deadline deadline, std::vector<Event>* events = nullptr);

    /// How far an unfinished advance has come, in simulated seconds, with all its bodies and curves.
    [[nodiscard]] double progress() const;
    /// Where the curves end, after an advance that has thrown RunStopped.
    [[nodiscard]] double recordedTime() const;
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// Valid until an advance to an earlier time, or the first one after it.
    [[nodiscard]] const Simulation& simulation() const { return timeline_.simulation(); }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    /// Null if no curve is recorded.
    [[nodiscard]] const std::shared_ptr<const Stage>& stage() const { return stage_; }
    /// What was recorded since the last call.
    Recording takeRecording();
    /// The moment that a finished advance has reached.
    std::shared_ptr<const Frame> frame();

private:
    class SparePositions;

    struct Pinned {
        std::unique_ptr<Run> run; ///< Null once it has stopped, or if it moves as this run does.
        double target = 0;
        bool arrived = false;
    };

    [[nodiscard]] bool wantsPair() const;
    /// Whether anything is shown that a new choice of body, wall or twin records anew.
    [[nodiscard]] bool showsPast() const;
    void startRecorders();
    /// Returns whether it has begun anew.
    bool suitPresence();
    /// Null unless the mean spacing is read during each advance.
    [[nodiscard]] BulkReadings* spacingReadings() const;
    /// How far the bodies may go before their mean spacing is collected.
    [[nodiscard]] std::optional<double> nextMeanStop() const;
    void recordMeans(double reached);
    void recordWorld();
    bool advanceCurves(double t, Deadline deadline);
    bool advanceLegs(double t, Deadline deadline, std::vector<Event>* events);
    bool advanceBodies(double t, Deadline deadline, std::vector<Event>* events);
    bool advanceComparisons(double t, Deadline deadline);
    bool advancePinned(double t, Deadline deadline);
    bool advanceTwin(double t, Deadline deadline);

    Scenario scenario_;
    Curves curves_;
    Timeline timeline_;
    std::shared_ptr<const Stage> stage_;
    double timeScale_;
    double crowdScale_; ///< Takes its place for readings that cost a pass over all the bodies.
    /// A long advance is cut into legs, in which the curves and the bodies take turns. Otherwise the first
    /// would be at the end before the last had begun, and no time would tell how far the run has come.
    std::optional<double> legEnd_;
    double bodiesPassed_ = -1; ///< The end of the latest leg that the bodies have done.
    std::optional<double> nextMean_;
    std::optional<double> nextWorld_; ///< When the world's channels are next read, if it has any.
    std::optional<GasRecorder> gas_;  ///< Where bodies interact, it does the work of the next two.
    std::optional<BodyRecorder> body_;
    std::optional<PairRecorder> pair_;
    std::optional<Timeline> twin_; ///< To be drawn, so unlike the pair it goes back in time too.
    std::optional<TrustRecorder> trust_;
    std::optional<PresenceRecorder> presence_;
    std::map<std::string, BodyRecorder> comparisons_;
    std::vector<Pinned> pinned_;
    std::shared_ptr<SparePositions> spare_;
    Recording recording_;
};

} // namespace bouncelab
