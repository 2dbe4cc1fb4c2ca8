#include "core/systems/spring/spring_model.h"

#include "core/base/translation.h"
#include "core/systems/elastic/elastic_model.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/spring/spring_motion.h"
#include "core/systems/spring/spring_parameters.h"
#include "core/systems/spring/spring_stage.h"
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
    const double rate = std::max(body.swingRate(), body.support.omega());
    return rate > 1e-6 ? fullTurn / rate : 1;
}

constexpr ElasticLaw springLaw{springMotion, swingTime};

double supportPeriod(const Parameters& parameters) {
    return ElasticBody(parameters).support.period();
}

std::unique_ptr<Section> springSection(const Parameters& parameters) {
    const double period = supportPeriod(parameters);
    return period > 0 ? stroboscopicSection(parameters, springLaw.extent(parameters, 100 * period)) : nullptr;
}

} // namespace

const Model& springModel() {
    static const Model model{
        .info = elasticInfo(
            {.name = "spring", .title = Core::phrase("Spring"), .parameters = springParameters()}),
        .check = [](const Parameters& p) { return checkFrequency(p, keys::elastic::driveFrequency); },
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
                .drivePeriod = supportPeriod,
                .resume = resumedWithForces,
            }};
    return model;
}

} // namespace bouncelab
