#include "core/systems/elastic/elastic_model.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/elastic/shortcuts.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {

ModelInfo elasticInfo(ModelInfo info) {
    info.state = verticalState();
    info.twinKey = keys::vertical::height;
    info.comparisonKey = keys::elastic::model;
    info.elasticKeys = {keys::elastic::stiffness, keys::elastic::cubicStiffness};
    return info;
}

std::unique_ptr<PiecewiseMotion> ElasticLaw::motion(const Parameters& parameters) const {
    const MotionModel model = motionModelOf(parameters);
    if (model == MotionModel::Force) {
        return forceMotion(ElasticBody(parameters));
    }
    return model == MotionModel::Stepped ? steppedMotion(parameters) : cosineMotion(parameters);
}

double ElasticLaw::timeScale(const Parameters& parameters) const {
    return usesForces(parameters) ? forceTimeScale(ElasticBody(parameters))
                                  : parameters.number(keys::elastic::period);
}

std::vector<Advice> adviceOnStep(const Parameters& parameters) {
    const ElasticBody body(parameters);
    if (motionModelOf(parameters) != MotionModel::Stepped ||
        parameters.number(keys::elastic::step) * body.swingRate() < 1) {
        return {};
    }
    Advice advice{keys::elastic::step,
                  Core::tr("The step is too large to follow the swing, and the loop may blow up.")};
    if (const double step = soundStep(body); !objection(parameters.spec(keys::elastic::step), step)) {
        advice.remedyLabel = Core::tr("Use a step of {} s", roundedText(step));
        advice.remedy = parameters.with(keys::elastic::step, step);
    }
    return {advice};
}

std::unique_ptr<TangentFlow> ElasticLaw::tangentFlow(const Parameters& parameters,
                                                     const State& deviation) const {
    return usesForceLaw(parameters) ? followDeviation(motion(parameters), deviation) : nullptr;
}

std::optional<Parameters> resumedWithForces(const Parameters& parameters, const State& state) {
    // The cosine cannot start from a given velocity.
    return usesForces(parameters) ? startedFrom(parameters, state[0], state[1]) : std::nullopt;
}

std::vector<double> elasticWeights(const Parameters& parameters) {
    return {parameters.number(keys::elastic::mass) * parameters.number(keys::vertical::gravity)};
}

Extent ElasticLaw::extent(const Parameters& parameters, double duration) const {
    const double scale = timeScale(parameters);
    Extent found = extentOf(*motion(parameters), duration, scale);
    if (motionModelOf(parameters) == MotionModel::Stepped) {
        // Looking ahead does not get far in small steps, but then the loop is close to the force law.
        ElasticBody body(parameters);
        body.damping =
            std::min(parameters.number(keys::elastic::stepFriction) / parameters.number(keys::elastic::step),
                     parameters.spec(keys::elastic::damping).limits.high);
        found.include(extentOf(*forceMotion(body), duration, scale));
    }
    return found;
}

} // namespace bouncelab
