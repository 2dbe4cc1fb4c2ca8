#include "core/systems/sheet/sheet_model.h"

#include "core/engine/throws.h"
#include "core/systems/sheet/grid_advice.h"
#include "core/systems/sheet/sheet_parameters.h"
#include "core/systems/sheet/sheet_run.h"
#include "core/systems/sheet/sheet_stage.h"
#include "core/systems/spatial/spatial_parameters.h"

#include <utility>

namespace bouncelab {
namespace sheet {
namespace {

class LandingLog final : public BounceLog {
public:
    explicit LandingLog(const Setup& setup)
        : gravity_(setup.gravity), launch_{0, spatial::stateOf(setup.position, setup.velocity)} {}

    [[nodiscard]] std::vector<Quantity> columns() const override {
        return {{"t", Core::phrase("Time"), "s"},           {"speed", Core::phrase("Impact speed"), "m/s"},
                {"peak", Core::phrase("Peak before"), "m"}, {"flight_time", Core::phrase("Flight time"), "s"},
                {"x", Core::phrase("Position x"), "m"},     {"z", Core::phrase("Position z"), "m"}};
    }

    std::optional<std::vector<double>> add(const Event& event) override {
        using enum spatial::Column;
        const Sample launch = std::exchange(launch_, event.after);
        if (event.kind != Touch) {
            return std::nullopt;
        }
        const State& landing = event.before.state;
        // A wave can catch the ball before it turns.
        const double rise = landing[Vy] <= 0 ? std::max(launch.state[Vy], 0.0) : 0;
        return std::vector{event.before.t,
                           spatial::velocityOf(landing).norm(),
                           std::max(launch.state[Y] + rise * rise / (2 * gravity_), landing[Y]),
                           event.before.t - launch.t,
                           landing[X],
                           landing[Z]};
    }

private:
    double gravity_;
    Sample launch_;
};

/// Curves must follow the waves as well as the bounces, within reason.
double timeScaleOf(const Parameters& parameters) {
    const Setup setup = setupOf(parameters);
    return std::clamp(2 * setup.notePeriod(), setup.bounceTime() / 3, setup.bounceTime());
}

/// Over a sheet that has come to rest.
std::unique_ptr<Simulation> relaunch(const Parameters& parameters, const State& state, double /*t*/) {
    const std::optional<Parameters> start = spatial::startedFrom(parameters, state);
    return start && problemsOf(*start).empty() ? makeSimulation(setupOf(*start), cellsOf(parameters))
                                               : nullptr;
}

Model describeModel() {
    return {.info = spatial::withOneBall(
                {.name = "sheet",
                 .title = Core::phrase("Membrane"),
                 .parameters = parameterTable(),
                 .eventKinds = {"touch", "release", "off"},
                 .hasWaves = true,
                 .charts = {{"exchange", Core::phrase("Ball, stretch and waves"),
                             Core::phrase("Ball, Stretch and &Waves"),
                             Core::phrase("Show how the energy passes between the ball and the sheet."),
                             plot::Exchange{}},
                            {"cut", Core::phrase("Cut under the ball"), Core::phrase("&Cut Under the Ball"),
                             Core::phrase("Show the sheet's height along x, through the ball's centre."),
                             plot::Cut{}}},
                 .twinKey = keys::spatial::x,
                 .elasticKeys = {keys::sheet::tension}}),
            .check = problemsOf,
            .start = [](const Parameters& p) { return makeSimulation(setupOf(p), cellsOf(p)); },
            .timeScale = timeScaleOf,
            .stage = [](const Parameters& p, double /*duration*/) { return makeStage(setupOf(p)); },
            .abilities = {.bounceLog = [](const Parameters& p) -> std::unique_ptr<BounceLog> {
                              return std::make_unique<LandingLog>(setupOf(p));
                          },
                          .advise = adviceOnGrid,
                          .relaunch = relaunch,
                          .weights = spatial::weightsOf}};
}

} // namespace
} // namespace sheet

const Model& sheetModel() {
    static const Model model = throwable<sheet::describeModel>();
    return model;
}

} // namespace bouncelab
