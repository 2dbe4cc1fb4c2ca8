#include "core/analysis/analysis_run.h"

namespace bouncelab {

AnalysisRun::AnalysisRun(Analysis& analysis)
    : outcome_(std::async(std::launch::async,
                          [&analysis, stop = stop_.get_token()] { analysis.compute(stop); })) {}

AnalysisRun::~AnalysisRun() {
    stop_.request_stop(); // the future then waits for its thread
}

bool AnalysisRun::wait(std::chrono::milliseconds patience) {
    if (outcome_.valid() && outcome_.wait_for(patience) == std::future_status::ready) {
        outcome_.get();
    }
    return !outcome_.valid();
}

} // namespace bouncelab
