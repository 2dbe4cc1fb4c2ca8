#include "core/systems/swing/swing_model.h"

#include "core/engine/throws.h"
#include "core/systems/spatial/spatial_parameters.h"
#include "core/systems/swing/axis_section.h"
#include "core/systems/swing/swing_parameters.h"
#include "core/systems/swing/swing_run.h"
#include "core/systems/swing/swing_stage.h"

#include <numbers>

namespace bouncelab {
namespace swing {
namespace {

/// The period of bouncing, which is the quicker one; but a stiff spring must not hide the swing.
double timeScaleOf(const Parameters& parameters) {
    const Pendulum pendulum = pendulumOf(parameters);
    const double bouncing = 2 * std::numbers::pi / std::sqrt(pendulum.rateSquare());
    return pendulum.gravity > 0 ? std::clamp(pendulum.swingPeriod() / 8, bouncing, 1000 * bouncing)
                                : bouncing;
}

Prediction predict(const Parameters& parameters, Response response, std::size_t column) {
    const Pendulum pendulum = pendulumOf(parameters);
    if (response != Response::Period || pendulum.gravity == 0) {
        return {};
    }
    const double rateSquare =
        (column == spatial::Y ? pendulum.rateSquare() : pendulum.gravity / pendulum.hangingLength()) -
        pendulum.damping * pendulum.damping / 4;
    return rateSquare > 0 ? Prediction{Core::phrase("Theory, small swings"),
                                       {2 * std::numbers::pi / std::sqrt(rateSquare)}}
                          : Prediction();
}

Model describeModel() {
    return {.info = spatial::withOneBall({.name = "swing",
                                          .title = Core::phrase("Swinging spring"),
                                          .parameters = parameterTable(),
                                          .duration = 30,
                                          .twinKey = keys::spatial::y,
                                          .elasticKeys = {keys::swing::stiffness}}),
            .check = problemsOf,
            .start = [](const Parameters& p) { return makeSimulation(pendulumOf(p), spatial::startOf(p)); },
            .timeScale = timeScaleOf,
            .stage =
                [](const Parameters& p, double /*duration*/) {
                    return makeStage(pendulumOf(p), spatial::startOf(p), timeScaleOf(p));
                },
            .abilities = {.tangentFlow =
                              [](const Parameters& p, std::size_t /*body*/, const State& deviation) {
                                  return makeTangentFlow(pendulumOf(p), spatial::startOf(p), deviation);
                              },
                          .section = makeAxisSection,
                          .resume = resumed,
                          .weights = spatial::weightsOf,
                          .predict = predict}};
}

} // namespace
} // namespace swing

const Model& swingModel() {
    static const Model model = throwable<swing::describeModel>();
    return model;
}

} // namespace bouncelab
