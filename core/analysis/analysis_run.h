#pragma once

#include "core/analysis/analysis.h"

#include <chrono>
#include <future>

namespace bouncelab {

/// Computes an analysis on a thread of its own, until it is done or this object is destroyed.
class AnalysisRun {
public:
    /// The analysis must outlive the run.
    explicit AnalysisRun(Analysis& analysis);
    ~AnalysisRun();
    AnalysisRun(const AnalysisRun&) = delete;
    AnalysisRun& operator=(const AnalysisRun&) = delete;

    /// Whether it is done, after waiting at most `patience`. Rethrows whatever made it fail.
    bool wait(std::chrono::milliseconds patience);

private:
    std::stop_source stop_;
    std::future<void> outcome_;
};

} // namespace bouncelab
