#pragma once

#include "core/run/job.h"
#include "ui/views/charts/run_charts.h"

namespace bouncelab {

/// Runs a scenario to its end as a job, for figures that do not depend on how far the window has
/// played. Destroying it cancels.
class WholeRun {
public:
    /// The duration, or the end of the measured data if the height chart shows more of them.
    static double endOf(const Scenario& scenario);

    WholeRun(Scenario scenario, bool withDivergence);
    WholeRun(const WholeRun&) = delete;
    WholeRun& operator=(const WholeRun&) = delete;

    [[nodiscard]] bool isReady() const;
    /// From 0 to 1.
    [[nodiscard]] double progress() const { return job_.progress().value_or(0); }
    /// Waits as a step of slow work, and throws if the run has failed. The chart refers to this run.
    [[nodiscard]] ChartSpec chart(const Chart& kind) const;

private:
    void compute(bool withDivergence);

    Scenario scenario_;
    double end_;
    double stoppedAt_ = 0;
    Recording recording_;
    std::shared_ptr<const Frame> last_; ///< Null if the run stopped early.
    std::shared_ptr<const Stage> stage_;
    Job job_;
};

} // namespace bouncelab
