#pragma once

#include "core/io/scenario.h"
#include "core/recording/body_recorder.h"
#include "core/recording/pair_recorder.h"
#include "core/recording/recording.h"

#include <map>
#include <memory>

namespace bouncelab {

/// Which curves a run records. What is not asked for is not computed.
struct Curves {
    bool body = true;
    bool divergence = true;
};

/// Whether two scenarios move alike, so that one can go on with the other's run.
bool sameMotion(const Scenario& a, const Scenario& b);

/// A scenario in motion, with the recorders that feed its charts.
class Run {
public:
    explicit Run(const Scenario& scenario, Curves curves = {});

    /// Takes over the looks and the choice of bodies from a scenario with the same motion.
    /// Curves that the choice affects are recorded again from t = 0 during the next advance.
    /// Returns whether anything that the run delivers has changed.
    bool restyle(const Scenario& scenario);

    /// Returns false if the deadline came first, or to let the caller empty `events`; call again with the
    /// same `t`. May throw RunStopped.
    bool advanceTo(double t, Deadline deadline, std::vector<Event>* events = nullptr);

    /// How far an unfinished advance has come, in simulated seconds.
    [[nodiscard]] double progress() const;
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
    /// Null if no curve is recorded.
    [[nodiscard]] const std::shared_ptr<const Stage>& stage() const { return stage_; }
    /// What was recorded since the last call.
    Recording takeRecording();

private:
    void startRecorders();
    bool advanceBodies(double t, Deadline deadline, std::vector<Event>* events);
    bool advanceComparisons(double t, Deadline deadline);

    Scenario scenario_;
    Curves curves_;
    std::unique_ptr<Simulation> simulation_;
    std::shared_ptr<const Stage> stage_;
    double timeScale_;
    Pacer pacer_;
    double reached_ = -1;
    std::optional<double> nextMean_;
    std::optional<BodyRecorder> body_;
    std::optional<PairRecorder> pair_;
    std::map<std::string, BodyRecorder> comparisons_;
    Recording recording_;
};

} // namespace bouncelab
