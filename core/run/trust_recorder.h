#pragma once

#include "core/run/pacer.h"
#include "core/run/recording.h"
#include "core/scenario/scenario.h"

#include <memory>

namespace bouncelab {

/// Follows the chosen body in its own precision and in a higher one, to find when rounding error,
/// which chaos magnifies like any other difference, first becomes visible.
class TrustRecorder {
public:
    /// Does nothing for a model that has no higher precision.
    TrustRecorder(const Scenario& scenario, const Box& scene);

    /// Returns false if the deadline came first.
    bool advanceTo(double t, Deadline deadline, std::optional<TrustHorizon>& horizon);

private:
    const Model* model_;
    double timeScale_;
    double visible_; ///< Metres.
    std::unique_ptr<Simulation> finer_;
    std::unique_ptr<Simulation> plain_;
    Pacer pacer_;
    double next_ = 0;
};

} // namespace bouncelab
