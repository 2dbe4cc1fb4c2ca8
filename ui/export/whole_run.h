#pragma once

#include "ui/charts/run_charts.h"

#include <atomic>
#include <future>

namespace bouncelab {

/// Runs a scenario to its end on another thread, for figures that do not depend on how far the window has
/// played. Destroying it cancels.
class WholeRun {
public:
    /// The duration, or the end of the measured data if the height chart shows more of them.
    static double endOf(const Scenario& scenario);

    WholeRun(Scenario scenario, bool withDivergence);
    ~WholeRun();
    WholeRun(const WholeRun&) = delete;
    WholeRun& operator=(const WholeRun&) = delete;

    [[nodiscard]] bool isReady() const;
    /// From 0 to 1.
    [[nodiscard]] double progress() const { return reached_ / end_; }
    /// Waits as a step of slow work, and throws if the run has failed. The chart refers to this run.
    [[nodiscard]] ChartSpec chart(std::string_view name) const;

private:
    void compute(bool withDivergence);

    Scenario scenario_;
    double end_;
    std::atomic<double> reached_ = 0;
    std::atomic<bool> cancelled_ = false;
    Recording recording_;
    std::optional<Sample> last_; ///< Nothing if the run stopped early.
    std::shared_ptr<const Stage> stage_;
    std::shared_future<void> done_;
};

} // namespace bouncelab
