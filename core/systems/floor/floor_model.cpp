#include "core/systems/floor/floor_model.h"

#include "core/base/translation.h"
#include "core/engine/throws.h"
#include "core/systems/floor/floor_motion.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/floor/floor_stage.h"
#include "core/systems/floor/floor_theory.h"
#include "core/systems/floor/stop_height_advice.h"
#include "core/systems/floor/table_section.h"
#include "core/systems/vertical/bounce_table.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

std::vector<Problem> floorProblems(const Parameters& parameters) {
    std::vector<Problem> problems = checkFrequency(parameters, keys::floor::tableFrequency);
    if (const Floor floor(parameters); floor.contactTime > 0 && floor.table.moves()) {
        problems.push_back(
            {keys::floor::contactTime,
             Core::tr("is {}; it must be 0 while the table moves, or else table_amplitude must be 0",
                      describe(floor.contactTime))});
    }
    return problems;
}

double floorTimeScale(const Parameters& parameters) {
    const Floor floor(parameters);
    // The fall from the first peak, or the climb that the first impact could pay for: half a flight.
    const Flight first(floor.air, floor.startVelocity);
    const Flight::Arrival arrival = first.fall(floor.startGap);
    const double fall =
        std::max(arrival.time - first.apexTime(), Flight(floor.air, arrival.speed).apexTime());
    if (const double period = floor.table.period(); period > 0) {
        return std::clamp(2 * fall, period / 4, period);
    }
    if (floor.contactTime > 0) {
        // The squash needs closer points than the flight does, within reason.
        return std::clamp(4 * floor.contactTime, fall / 10, std::max(fall, floor.contactTime));
    }
    return fall > 0 ? fall : 1;
}

std::unique_ptr<Stage> framedStage(const Parameters& parameters, double duration) {
    const Floor floor(parameters);
    return floorStage(floor, parameters.number(keys::vertical::ballRadius),
                      extentOf(*floorMotion(floor), duration, floorTimeScale(parameters)));
}

std::unique_ptr<BounceLog> landingLog(const Parameters& parameters) {
    const Floor floor(parameters);
    return bounceTable(
        floor.startState(), [air = floor.air](double velocity) { return air.rise(velocity); },
        [lasting = floor.contactTime > 0](const Event& event) { return isLanding(event, lasting); });
}

double tablePeriod(const Parameters& parameters) {
    return Floor(parameters).table.period();
}

std::optional<Parameters> resumedOverTable(const Parameters& parameters, const State& state) {
    const Floor floor(parameters);
    const double gap = state[0] - floor.at({}).height;
    // A multiple of the period is rounded, so a ball on the table may seem a hair below it.
    const bool onTable = std::abs(gap) <= 1e-8 * floor.table.amplitude;
    return startedFrom(parameters, onTable ? std::max(gap, 0.0) : gap, state[1]);
}

std::unique_ptr<Simulation> relaunchOverTable(const Parameters& parameters, const State& state, double t) {
    const Parameters shifted =
        parameters.with(keys::floor::tablePhase, fullTurn * Floor(parameters).at({t}).turns);
    const std::optional<Parameters> start = resumedOverTable(shifted, state);
    return start ? simulate(floorMotion(Floor(*start))) : nullptr;
}

Model describeFloor() {
    return {.info = {.name = "floor",
                     .title = Core::phrase("Floor"),
                     .parameters = floorParameters(),
                     .state = verticalState(),
                     .eventKinds = {"bounce", "touch", "release", "rest", "lift"},
                     .energyUnit = "J/kg",
                     .duration = 7,
                     .twinKey = keys::vertical::height,
                     .elasticKeys = {keys::floor::contactTime}},
            .check = floorProblems,
            .start = [](const Parameters& p) { return simulate(floorMotion(Floor(p))); },
            .timeScale = floorTimeScale,
            .stage = framedStage,
            .abilities = {
                .bounceLog = landingLog,
                .advise = adviceOnStopHeight,
                .tangentFlow =
                    [](const Parameters& p, std::size_t /*body*/, const State& deviation) {
                        return followDeviation(floorMotion(Floor(p)), deviation);
                    },
                .section = [](const Parameters& p) { return tablePeriod(p) > 0 ? tableSection(p) : nullptr; },
                .drivePeriod = tablePeriod,
                .resume = resumedOverTable,
                .relaunch = relaunchOverTable,
                .weights = [](const Parameters& p) { return std::vector{p.number(keys::vertical::gravity)}; },
                .predict = floorPrediction,
            }};
}

} // namespace

const Model& floorModel() {
    static const Model model = throwable<describeFloor>();
    return model;
}

} // namespace bouncelab
