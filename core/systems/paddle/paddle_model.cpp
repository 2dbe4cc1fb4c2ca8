#include "core/systems/paddle/paddle_model.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/engine/throws.h"
#include "core/systems/paddle/impact_log.h"
#include "core/systems/paddle/impact_section.h"
#include "core/systems/paddle/paddle_parameters.h"
#include "core/systems/paddle/paddle_run.h"
#include "core/systems/paddle/paddle_stage.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace paddle {
namespace {

using std::numbers::pi;

std::vector<Problem> problemsOf(const Parameters& parameters) {
    const Setup setup(parameters);
    // The margin lets the rounded figure of the message pass.
    if (const double depth = setup.depth(setup.start[Angle]); setup.start[Y] < depth * (1 - 1e-12)) {
        return {
            {keys::paddle::y, Core::tr("is {}; it must be at least {}, or a vertex starts below the paddle",
                                       exactText(setup.start[Y]), roundedText(depth, 13))}};
    }
    return {};
}

double paddlePeriod(const Parameters& parameters) {
    const double omega = Setup(parameters).omega;
    const double period = omega > 0 ? 2 * pi / omega : 0;
    return std::isfinite(period) ? period : 0;
}

std::optional<Parameters> resumed(const Parameters& parameters, const State& state) {
    State start = state;
    start[Angle] = std::remainder(state[Angle], 2 * pi);
    // The state may come from a smaller body or one with other sides, which then starts on the paddle.
    start[Y] = std::max(state[Y], Setup(parameters).depth(start[Angle]));
    return startingFrom(parameters, start);
}

std::unique_ptr<Simulation> relaunch(const Parameters& parameters, const State& state, double t) {
    Setup setup(parameters);
    if (state[Y] - setup.paddleHeight(t) < setup.depth(state[Angle])) {
        return nullptr;
    }
    setup.start = state;
    setup.startTime = t;
    return makeSimulation(setup);
}

Model describeModel() {
    return {
        .info = {.name = "paddle",
                 .title = Core::phrase("Paddle ball"),
                 .parameters = parameterTable(),
                 .state = {{"x", Core::phrase("Sideways position"), "m"},
                           {"y", Core::phrase("Height"), "m"},
                           {"angle", Core::phrase("Angle"), "rad"},
                           {"vx", Core::phrase("Sideways velocity"), "m/s"},
                           {"vy", Core::phrase("Upward velocity"), "m/s"},
                           {"spin", Core::phrase("Spin"), "rad/s"}},
                 .eventKinds = {"bounce", "taut", "slack", "pivot", "rest", "lift", "hold"},
                 .duration = 30,
                 .heightColumn = Y,
                 .velocityColumn = Vy,
                 .sidewaysColumn = X,
                 .charts = {{"angle", Core::phrase("Angle"), Core::phrase("&Angle"),
                             Core::phrase("Show the chart of the body's angle against time."),
                             plot::Column{Angle}},
                            {"spin", Core::phrase("Spin"), Core::phrase("Sp&in"),
                             Core::phrase("Show the chart of the body's spin against time."),
                             plot::Column{Spin}}},
                 .twinKey = keys::paddle::y,
                 .elasticKeys = {keys::paddle::stiffness}},
        .check = problemsOf,
        .start = [](const Parameters& p) { return makeSimulation(Setup(p)); },
        .timeScale = [](const Parameters& p) { return Setup(p).timeScale; },
        .stage = [](const Parameters& p, double duration) { return makeStage(Setup(p), duration); },
        .abilities =
            {
                .bounceLog = [](const Parameters& p) { return makeImpactLog(Setup(p)); },
                .tangentFlow = [](const Parameters& p, std::size_t /*body*/,
                                  const State& deviation) { return makeTangentFlow(Setup(p), deviation); },
                .section = makeImpactSection,
                .drivePeriod = paddlePeriod,
                .resume = resumed,
                .relaunch = relaunch,
                .weights =
                    [](const Parameters& p) {
                        return std::vector{p.number(keys::paddle::mass) * p.number(keys::paddle::gravity)};
                    },
            }};
}

} // namespace
} // namespace paddle

const Model& paddleModel() {
    static const Model model = throwable<paddle::describeModel>();
    return model;
}

} // namespace bouncelab
