#pragma once

#include "core/run/curve.h"
#include "core/run/pacer.h"
#include "core/scenario/scenario.h"

#include <memory>

namespace bouncelab {

/// The start of a lone body's twin; nothing if it has no room.
std::optional<Parameters> twinOf(const Scenario& scenario);

/// log10 of a distance, or a gap (NaN) where the distance is 0.
double logDistance(double distance);

/// When divergence is next sampled. The steps lengthen with time, so the early stretch, where the growth
/// is, keeps its detail however long the run goes on.
double nextDivergenceTime(double t, double timeScale);

/// Records the distance between the chosen pair of an ensemble, or between a lone body and its twin.
class PairRecorder {
public:
    explicit PairRecorder(const Scenario& scenario);

    /// Returns false if the deadline came first. Records nothing where no twin can start.
    bool advanceTo(double t, Deadline deadline, Curve& divergence);

private:
    [[nodiscard]] double distance() const;

    const Model* model_;
    double timeScale_;
    bool horizontal_;
    std::unique_ptr<Simulation> bodies_;
    std::unique_ptr<Simulation> twin_;
    Pacer pacer_;
    double next_ = 0;
};

} // namespace bouncelab
