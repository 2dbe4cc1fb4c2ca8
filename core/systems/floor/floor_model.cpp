#include "core/systems/floor/floor_model.h"

#include "core/io/translation.h"
#include "core/systems/floor/floor_motion.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/floor/floor_stage.h"
#include "core/systems/vertical/bounce_table.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// Whether the ball arrives from a flight. A rest may also end a contact, or the tail of endless bounces.
bool isImpact(const Event& event, bool lastingContact) {
    const auto kind = static_cast<FloorEvent>(event.kind);
    if (lastingContact) {
        return kind == FloorEvent::Touch;
    }
    return kind == FloorEvent::Bounce ||
           (kind == FloorEvent::Rest && event.before.state != event.after.state);
}

/// The table's phase at each impact, against the speed at which the ball leaves it.
class ImpactSection final : public Section {
public:
    explicit ImpactSection(const Parameters& parameters) : parameters_(parameters), floor_(parameters) {}

    [[nodiscard]] Quantity horizontal() const override { return {"phase", Core::tr("Table phase"), "rad"}; }
    [[nodiscard]] Quantity vertical() const override {
        return {"speed", Core::tr("Speed from the table"), "m/s"};
    }
    [[nodiscard]] bool crosses(const Event& event) const override { return isImpact(event, false); }

    [[nodiscard]] Box bounds() const override {
        // A bounce turns a speed u into at most about e·(u + 2·tableSpeed), which traps every orbit. Near
        // e = 1 that is far too wide, so the view ends a little above the orbit that flies for three cycles.
        const double e = floor_.restitution;
        const double tableSpeed = floor_.table.amplitude * floor_.table.omega();
        const double threeCycles = 1.5 * floor_.air.gravity / floor_.table.frequency;
        const double top = std::min(2.2 * e * tableSpeed / (1 - e), threeCycles + 4 * tableSpeed);
        return {{0, fullTurn}, {0, std::max(top, tableSpeed)}};
    }

    [[nodiscard]] std::optional<Parameters> startAt(Point point) const override {
        if (point.y < 0 || objection(parameters_.spec("table_phase"), point.x)) {
            return std::nullopt;
        }
        const Parameters shifted = parameters_.with("table_phase", point.x);
        return startedFrom(shifted, 0, Floor(shifted).at({}).velocity + point.y);
    }

    [[nodiscard]] Point project(const Sample& sample) const override {
        const FloorState table = floor_.at({sample.t});
        return {fullTurn * (table.turns - std::floor(table.turns)),
                std::max(sample.state[1] - table.velocity, 0.0)};
    }

private:
    Parameters parameters_;
    Floor floor_;
};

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
        // On a moving table, drag alone shrinks the hops exponentially, and their rate grows to match.
        const Floor floor(parameters);
        const bool fades = floor.restitution < 1 || (floor.air.drag > 0 && floor.table.moves());
        if (floor.stopHeight > 0 || floor.contactTime > 0 || floor.restitution <= 0.9999 || !fades) {
            return {};
        }
        return {{"stop_height",
                 Core::tr("With no stop height, this ball may make millions of bounces too small to see."),
                 Core::tr("Stop below a micrometre"), parameters.with("stop_height", 1e-6)}};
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
            [lasting = floor.contactTime > 0](const Event& event) { return isImpact(event, lasting); });
    }

    [[nodiscard]] std::unique_ptr<TangentFlow> tangentFlow(const Parameters& parameters, std::size_t /*body*/,
                                                           const State& deviation) const override {
        return followDeviation(floorMotion(Floor(parameters)), deviation);
    }

    [[nodiscard]] std::unique_ptr<Section> section(const Parameters& parameters) const override {
        return drivePeriod(parameters) > 0 ? std::make_unique<ImpactSection>(parameters) : nullptr;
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
                    .twinKey = "height"};
};

} // namespace

const Model& floorModel() {
    static const FloorModel model;
    return model;
}

} // namespace bouncelab
