#include "core/systems/swing/axis_section.h"

#include "core/systems/spatial/spatial_parameters.h"
#include "core/systems/swing/swing_parameters.h"
#include "core/systems/swing/swing_run.h"

namespace bouncelab::swing {
namespace {

class AxisSection final : public Section {
public:
    AxisSection(Parameters parameters, Vector3 way)
        : parameters_(std::move(parameters)), pendulum_(pendulumOf(parameters_)), way_(std::move(way)),
          energy_(pendulum_.energyOf(spatial::startOf(parameters_)).total()) {}

    [[nodiscard]] Quantity horizontal() const override {
        return {"axis_height", Core::phrase("Height on the axis"), "m"};
    }
    [[nodiscard]] Quantity vertical() const override {
        return {"axis_velocity", Core::phrase("Upward velocity on the axis"), "m/s"};
    }

    [[nodiscard]] Box bounds() const override {
        const double hanging = pendulum_.hangingLength();
        const Interval below = pendulum_.reach(energy_, -1).value_or(Interval{hanging, hanging});
        const std::optional<Interval> above = pendulum_.reach(energy_, 1);
        const Interval heights{-below.high, above ? above->high : -below.low};
        // A ball that hangs at rest has a section of one point.
        const double margin = std::max(0.02 * heights.length(), 1e-6 * below.high);
        const double speed = pendulum_.fastest(energy_) + margin * std::sqrt(pendulum_.rateSquare());
        return {{heights.low - margin, heights.high + margin}, {-speed, speed}};
    }

    [[nodiscard]] std::optional<Parameters> startAt(Point point) const override {
        const double left = energy_ - pendulum_.energyOf({0, point.x, 0, 0, point.y, 0}).total();
        if (!(left > 0)) {
            return std::nullopt;
        }
        const Vector3 level = std::sqrt(2 * left / pendulum_.mass) * way_;
        return resumed(parameters_, {0, point.x, 0, level.x(), point.y, level.z()});
    }

    [[nodiscard]] std::unique_ptr<Simulation> watchFrom(const Sample& start) const override {
        return makeWatcher(pendulum_, start, way_);
    }
    [[nodiscard]] bool crosses(const Event& /*event*/) const override { return true; }
    [[nodiscard]] Point project(const Sample& sample) const override {
        return {sample.state[spatial::Y], sample.state[spatial::Vy]};
    }

private:
    Parameters parameters_;
    Pendulum pendulum_;
    Vector3 way_;
    double energy_;
};

} // namespace

std::unique_ptr<Section> makeAxisSection(const Parameters& parameters) {
    using enum spatial::Column;
    const State start = spatial::startOf(parameters);
    const Vector3 aside(start[X], 0, start[Z]);
    const Vector3 moving(start[Vx], 0, start[Vz]);
    if (aside.cross(moving).norm() > 1e-12 * aside.norm() * moving.norm()) {
        return nullptr;
    }
    Vector3 way = (!aside.isZero(0)    ? aside
                   : !moving.isZero(0) ? moving
                                       : Vector3::UnitX())
                      .stableNormalized();
    // To the right, or else to the front, wherever in its plane the ball starts.
    way *= std::pair(way.x(), way.z()) < std::pair(0.0, 0.0) ? -1 : 1;
    return std::make_unique<AxisSection>(parameters, way + Vector3::Zero()); // with no −0
}

} // namespace bouncelab::swing
