#include "core/systems/elastic/elastic_model.h"

#include "core/io/numbers.h"
#include "core/io/translation.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/elastic/shortcuts.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {

ElasticModel::ElasticModel(ModelInfo info) : info_(std::move(info)) {
    info_.state = verticalState();
    info_.twinKey = "height";
    info_.comparisonKey = "model";
    info_.elasticKeys = {"stiffness", "cubic_stiffness"};
}

std::unique_ptr<Motion> ElasticModel::motion(const Parameters& parameters) const {
    const MotionModel model = motionModelOf(parameters);
    if (model == MotionModel::Force) {
        return forceMotion(ElasticBody(parameters));
    }
    return model == MotionModel::Stepped ? steppedMotion(parameters) : cosineMotion(parameters);
}

std::unique_ptr<Simulation> ElasticModel::start(const Parameters& parameters) const {
    return simulate(motion(parameters));
}

double ElasticModel::timeScale(const Parameters& parameters) const {
    return usesForces(parameters) ? forceTimeScale(ElasticBody(parameters)) : parameters.number("period");
}

std::vector<Advice> ElasticModel::advise(const Parameters& parameters) const {
    const ElasticBody body(parameters);
    if (motionModelOf(parameters) != MotionModel::Stepped ||
        parameters.number("step") * body.swingRate() < 1) {
        return {};
    }
    Advice advice{"step", Core::tr("The step is too large to follow the swing, and the loop may blow up.")};
    if (const double step = soundStep(body); !objection(parameters.spec("step"), step)) {
        advice.remedyLabel = Core::tr("Use a step of {} s", roundedText(step));
        advice.remedy = parameters.with("step", step);
    }
    return {advice};
}

std::unique_ptr<TangentFlow> ElasticModel::tangentFlow(const Parameters& parameters, std::size_t /*body*/,
                                                       const State& deviation) const {
    return motionModelOf(parameters) == MotionModel::Force ? followDeviation(motion(parameters), deviation)
                                                           : nullptr;
}

std::optional<Parameters> ElasticModel::resume(const Parameters& parameters, const State& state) const {
    // The cosine cannot start from a given velocity.
    return usesForces(parameters) ? startedFrom(parameters, state[0], state[1]) : std::nullopt;
}

Extent ElasticModel::extent(const Parameters& parameters, double duration) const {
    const double scale = timeScale(parameters);
    Extent found = survey(*motion(parameters), duration, scale);
    if (motionModelOf(parameters) == MotionModel::Stepped) {
        // A survey does not get far in small steps, but then the loop is close to the force law.
        ElasticBody body(parameters);
        body.damping = std::min(parameters.number("step_friction") / parameters.number("step"),
                                parameters.spec("damping").limits.high);
        found.include(survey(*forceMotion(body), duration, scale));
    }
    return found;
}

} // namespace bouncelab
