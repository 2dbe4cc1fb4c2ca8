#include "core/systems/floor/table_section.h"

#include "core/base/translation.h"
#include "core/systems/floor/floor_motion.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

class TableSection final : public Section {
public:
    explicit TableSection(const Parameters& parameters) : parameters_(parameters), floor_(parameters) {}

    [[nodiscard]] Quantity horizontal() const override {
        return {"phase", Core::phrase("Table phase"), "rad"};
    }
    [[nodiscard]] Quantity vertical() const override {
        return {"speed", Core::phrase("Speed from the table"), "m/s"};
    }
    [[nodiscard]] bool crosses(const Event& event) const override { return isLanding(event, false); }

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
        if (point.y < 0 || objection(parameters_.spec(keys::floor::tablePhase), point.x)) {
            return std::nullopt;
        }
        const Parameters shifted = parameters_.with(keys::floor::tablePhase, point.x);
        return startedFrom(shifted, 0, Floor(shifted).at({}).velocity + point.y);
    }

    [[nodiscard]] Point project(const Sample& sample) const override {
        const FloorState table = floor_.at({sample.t});
        // The sample's time is rounded, and the table's velocity with it. A speed below that is no speed.
        const double omega = floor_.table.omega();
        const double rounding = 1e-15 * floor_.table.amplitude * omega * (1 + omega * sample.t);
        const double speed = sample.state[1] - table.velocity;
        return {fullTurn * (table.turns - std::floor(table.turns)), std::abs(speed) > rounding ? speed : 0};
    }

private:
    Parameters parameters_;
    Floor floor_;
};

} // namespace

std::unique_ptr<Section> tableSection(const Parameters& parameters) {
    return std::make_unique<TableSection>(parameters);
}

} // namespace bouncelab
