#pragma once

#include "core/engine/model.h"
#include "core/systems/elastic/elastic_body.h"
#include "core/systems/vertical/extent.h"

namespace bouncelab {

/// What trampoline and spring share: the choice between their force law and the two shortcuts.
struct ElasticLaw {
    std::unique_ptr<PiecewiseMotion> (*forceMotion)(const ElasticBody&);
    double (*forceTimeScale)(const ElasticBody&);

    // Each is of the motion model that the parameters choose.
    [[nodiscard]] std::unique_ptr<PiecewiseMotion> motion(const Parameters& parameters) const;
    [[nodiscard]] double timeScale(const Parameters& parameters) const;
    [[nodiscard]] Extent extent(const Parameters& parameters, double duration) const;
    [[nodiscard]] std::unique_ptr<TangentFlow> tangentFlow(const Parameters& parameters,
                                                           const State& deviation) const;
};

/// Fills in the state columns, and the keys for twins, comparisons and elastic energy.
ModelInfo elasticInfo(ModelInfo info);
std::vector<Advice> adviceOnStep(const Parameters& parameters);
std::optional<Parameters> resumedWithForces(const Parameters& parameters, const State& state);
std::vector<double> elasticWeights(const Parameters& parameters);

} // namespace bouncelab
