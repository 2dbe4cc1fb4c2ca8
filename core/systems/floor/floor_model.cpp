#include "core/systems/floor/floor_model.h"

#include "core/io/translation.h"
#include "core/systems/floor/floor_motion.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/floor/floor_stage.h"
#include "core/systems/floor/stop_height_advice.h"
#include "core/systems/floor/table_section.h"
#include "core/systems/vertical/bounce_table.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

class FloorModel final : public Model {
public:
    [[nodiscard]] const ModelInfo& info() const override { return info_; }

    [[nodiscard]] std::vector<Problem> check(const Parameters& parameters) const override {
        std::vector<Problem> problems = checkFrequency(parameters, "table_frequency");
        if (const Floor floor(parameters); floor.contactTime > 0 && floor.table.moves()) {
            problems.push_back(
                {"contact_time",
                 Core::tr("is {}; it must be 0 while the table moves, or else table_amplitude must be 0",
                          describe(floor.contactTime))});
        }
        return problems;
    }

    [[nodiscard]] std::vector<Advice> advise(const Parameters& parameters) const override {
        return adviceOnStopHeight(parameters);
    }

    [[nodiscard]] std::unique_ptr<Simulation> start(const Parameters& parameters) const override {
        return simulate(floorMotion(Floor(parameters)));
    }

    [[nodiscard]] double timeScale(const Parameters& parameters) const override {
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

    [[nodiscard]] std::unique_ptr<Stage> stage(const Parameters& parameters, double duration) const override {
        const Floor floor(parameters);
        return floorStage(floor, parameters.number("ball_radius"),
                          survey(*floorMotion(floor), duration, timeScale(parameters)));
    }

    [[nodiscard]] std::unique_ptr<BounceLog> bounceLog(const Parameters& parameters) const override {
        const Floor floor(parameters);
        return bounceTable(
            floor.startState(), [air = floor.air](double velocity) { return air.rise(velocity); },
            [lasting = floor.contactTime > 0](const Event& event) { return isLanding(event, lasting); });
    }

    [[nodiscard]] std::unique_ptr<TangentFlow> tangentFlow(const Parameters& parameters, std::size_t /*body*/,
                                                           const State& deviation) const override {
        return followDeviation(floorMotion(Floor(parameters)), deviation);
    }

    [[nodiscard]] std::unique_ptr<Section> section(const Parameters& parameters) const override {
        return drivePeriod(parameters) > 0 ? tableSection(parameters) : nullptr;
    }

    [[nodiscard]] double drivePeriod(const Parameters& parameters) const override {
        return Floor(parameters).table.period();
    }

    [[nodiscard]] std::optional<Parameters> resume(const Parameters& parameters,
                                                   const State& state) const override {
        const Floor floor(parameters);
        const double gap = state[0] - floor.at({}).height;
        // A multiple of the period is rounded, so a ball on the table may seem a hair below it.
        const bool onTable = std::abs(gap) <= 1e-8 * floor.table.amplitude;
        return startedFrom(parameters, onTable ? std::max(gap, 0.0) : gap, state[1]);
    }

private:
    ModelInfo info_{.name = "floor",
                    .title = Core::tr("Floor"),
                    .parameters = floorParameters(),
                    .state = verticalState(),
                    .eventKinds = {"bounce", "touch", "release", "rest", "lift"},
                    .energyUnit = "J/kg",
                    .duration = 7,
                    .twinKey = "height",
                    .elasticKeys = {"contact_time"}};
};

} // namespace

const Model& floorModel() {
    static const FloorModel model;
    return model;
}

} // namespace bouncelab
