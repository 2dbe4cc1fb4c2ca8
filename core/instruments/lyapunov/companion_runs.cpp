#include "core/instruments/lyapunov/companion_runs.h"

#include "core/base/parallel.h"

#include <cmath>

namespace bouncelab {
namespace {

constexpr int companions = 3;

/// The standard deviation, widened for the small number; 0 unless there are two or more.
double scatterOf(const std::vector<Growth>& growths, Exponent Growth::* which) {
    std::vector<double> values;
    double sum = 0;
    for (const Growth& growth : growths) {
        if (const double value = (growth.*which).value; std::isfinite(value)) {
            sum += values.emplace_back(value);
        }
    }
    if (values.size() < 2) {
        return 0;
    }
    double squares = 0;
    for (const double value : values) {
        squares += std::pow(value - sum / static_cast<double>(values.size()), 2);
    }
    return studentFactor(values.size() - 1) * std::sqrt(squares / static_cast<double>(values.size() - 1));
}

} // namespace

CompanionRuns::CompanionRuns(const Model& model, const Parameters& parameters, std::size_t body, double step,
                             const Effort& effort) {
    const GrowthTrace empty(step, cycleOf(model, parameters));
    runs_.push_back({genericFlow(model, parameters, body), empty, effort});
    const NumberKey key = model.info.twinKey;
    for (int i = 1; i <= companions && areNeededBy(model); ++i) {
        const double start = parameters.number(key) * (1 + 1e-9 * i);
        if (!objection(parameters.spec(key), start) && model.check(parameters.with(key, start)).empty()) {
            runs_.push_back({genericFlow(model, parameters.with(key, start), body), empty, effort});
        }
    }
}

Ending CompanionRuns::extend(std::size_t count) {
    inParallel(runs_.size(), [&](std::size_t index) {
        Traced& run = runs_[index];
        for (std::size_t i = 0; i < count && run.ending == Ending::Complete; ++i) {
            run.ending = run.trace.extend(*run.flow, run.effort);
        }
    });
    return runs_.front().ending;
}

Growth CompanionRuns::growth() const {
    std::vector<Growth> all;
    all.reserve(runs_.size());
    for (const Traced& run : runs_) {
        all.push_back(run.trace.growth());
    }
    return trace().growth(scatterOf(all, &Growth::overall), scatterOf(all, &Growth::inFlight));
}

} // namespace bouncelab
