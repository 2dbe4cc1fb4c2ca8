#include "core/systems/spring/spring_model.h"

#include "core/base/translation.h"
#include "core/engine/throws.h"
#include "core/systems/elastic/elastic_model.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/spring/spring_motion.h"
#include "core/systems/spring/spring_parameters.h"
#include "core/systems/spring/spring_stage.h"
#include "core/systems/spring/spring_theory.h"
#include "core/systems/spring/stroboscopic_section.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

std::unique_ptr<PiecewiseMotion> springMotion(const ElasticBody& body) {
    return body.cubicStiffness == 0 ? linearSpring(body) : cubicSpring(body);
}

double swingTime(const ElasticBody& body) {
    // With next to no stiffness the ball just falls, and any scale will do.
    const double rate = std::max(body.swingRate(), body.drive().omega());
    return rate > 1e-6 ? fullTurn / rate : 1;
}

constexpr ElasticLaw springLaw{springMotion, swingTime};

std::vector<Problem> springProblems(const Parameters& parameters) {
    std::vector<Problem> problems = checkFrequency(parameters, keys::elastic::driveFrequency);
    const double stiffness = parameters.number(keys::elastic::stiffness);
    const double cubic = parameters.number(keys::elastic::cubicStiffness);
    const double widest = parameters.spec(keys::vertical::height).limits.high;
    if (stiffness < 0 && cubic <= 0) {
        problems.push_back(
            {keys::elastic::stiffness,
             Core::tr(
                 "is {}; it may be below 0 only if the cubic stiffness is above 0, which makes a double well",
                 describe(stiffness))});
    } else if (stiffness < 0 && -stiffness / cubic > widest * widest) {
        problems.push_back(
            {keys::elastic::stiffness,
             Core::tr("is {}, which puts the two wells over {} m from the middle; raise the cubic stiffness",
                      describe(stiffness), describe(widest))});
    }
    return problems;
}

double drivePeriod(const Parameters& parameters) {
    return ElasticBody(parameters).drive().period();
}

std::unique_ptr<Section> springSection(const Parameters& parameters) {
    const double period = drivePeriod(parameters);
    return period > 0 ? stroboscopicSection(parameters, springLaw.extent(parameters, 100 * period)) : nullptr;
}

std::unique_ptr<Simulation> relaunchSpring(const Parameters& parameters, const State& state, double t) {
    const std::optional<Parameters> start = resumedWithForces(parameters, state);
    if (!start) {
        return nullptr;
    }
    ElasticBody body(*start);
    if (!usesForceLaw(parameters)) { // the loop's drive can start only at the beginning of a cycle
        return body.drive().moves() ? nullptr : simulate(springLaw.motion(*start));
    }
    body.startTime = t;
    body.support.startTurns = body.push.startTurns = body.drive().turns({t});
    // So does that of the closed form.
    return simulate(body.drive().moves() ? cubicSpring(body) : springMotion(body));
}

Model describeSpring() {
    return {.info = elasticInfo(
                {.name = "spring", .title = Core::phrase("Spring"), .parameters = springParameters()}),
            .check = springProblems,
            .start = [](const Parameters& p) { return simulate(springLaw.motion(p)); },
            .timeScale = [](const Parameters& p) { return springLaw.timeScale(p); },
            .stage = [](const Parameters& p,
                        double duration) { return springStage(p, springLaw.extent(p, duration)); },
            .abilities =
                {
                    .advise = adviceOnStep,
                    .tangentFlow = [](const Parameters& p, std::size_t /*body*/,
                                      const State& deviation) { return springLaw.tangentFlow(p, deviation); },
                    .section = springSection,
                    .drivePeriod = drivePeriod,
                    .resume = resumedWithForces,
                    .relaunch = relaunchSpring,
                    .weights = elasticWeights,
                    .predict = springPrediction,
                    .sharesVectors =
                        [](const Parameters& one, const Parameters& other) {
                            return one.number(keys::elastic::cubicStiffness) != 0 ||
                                   other.number(keys::elastic::cubicStiffness) != 0;
                        },
                    .stepTogether = stepCubicSprings,
                }};
}

} // namespace

const Model& springModel() {
    static const Model model = throwable<describeSpring>();
    return model;
}

} // namespace bouncelab
