#include "core/systems/paddle/paddle_model.h"

#include "core/io/numbers.h"
#include "core/io/translation.h"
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

class PaddleModel final : public Model {
public:
    [[nodiscard]] const ModelInfo& info() const override { return info_; }

    [[nodiscard]] std::vector<Problem> check(const Parameters& parameters) const override {
        const Setup setup(parameters);
        // The margin lets the rounded figure of the message pass.
        if (const double depth = setup.depth(setup.start[Angle]); setup.start[Y] < depth * (1 - 1e-12)) {
            return {{"y", Core::tr("is {}; it must be at least {}, or a vertex starts below the paddle",
                                   exactText(setup.start[Y]), roundedText(depth, 13))}};
        }
        return {};
    }

    [[nodiscard]] std::unique_ptr<Simulation> start(const Parameters& parameters) const override {
        return makeSimulation(Setup(parameters));
    }

    [[nodiscard]] double timeScale(const Parameters& parameters) const override {
        return Setup(parameters).timeScale;
    }

    [[nodiscard]] std::unique_ptr<Stage> stage(const Parameters& parameters, double duration) const override {
        return makeStage(Setup(parameters), duration);
    }

    [[nodiscard]] std::unique_ptr<BounceLog> bounceLog(const Parameters& parameters) const override {
        return makeImpactLog(Setup(parameters));
    }

    [[nodiscard]] std::unique_ptr<TangentFlow> tangentFlow(const Parameters& parameters, std::size_t /*body*/,
                                                           const State& deviation) const override {
        return makeTangentFlow(Setup(parameters), deviation);
    }

    [[nodiscard]] std::unique_ptr<Section> section(const Parameters& parameters) const override {
        return makeImpactSection(parameters);
    }

    [[nodiscard]] double drivePeriod(const Parameters& parameters) const override {
        const double omega = Setup(parameters).omega;
        const double period = omega > 0 ? 2 * pi / omega : 0;
        return std::isfinite(period) ? period : 0;
    }

    [[nodiscard]] std::optional<Parameters> resume(const Parameters& parameters,
                                                   const State& state) const override {
        State start = state;
        start[Angle] = std::remainder(state[Angle], 2 * pi);
        // The state may come from a smaller body or one with other sides, which then starts on the paddle.
        start[Y] = std::max(state[Y], Setup(parameters).depth(start[Angle]));
        return startingFrom(parameters, start);
    }

private:
    ModelInfo info_{
        .name = "paddle",
        .title = Core::tr("Paddle ball"),
        .parameters = parameterTable(),
        .state = {{"x", Core::tr("Sideways position"), "m"},
                  {"y", Core::tr("Height"), "m"},
                  {"angle", Core::tr("Angle"), "rad"},
                  {"vx", Core::tr("Sideways velocity"), "m/s"},
                  {"vy", Core::tr("Upward velocity"), "m/s"},
                  {"spin", Core::tr("Spin"), "rad/s"}},
        .eventKinds = {"bounce", "taut", "slack", "pivot", "rest", "lift", "hold"},
        .duration = 30,
        .heightColumn = Y,
        .velocityColumn = Vy,
        .sidewaysColumn = X,
        .extraCharts = {{"sideways", Core::tr("Sideways position"), X}, {"angle", Core::tr("Angle"), Angle}},
        .twinKey = "y",
        .elasticKeys = {"stiffness"},
    };
};

} // namespace
} // namespace paddle

const Model& paddleModel() {
    static const paddle::PaddleModel model;
    return model;
}

} // namespace bouncelab
