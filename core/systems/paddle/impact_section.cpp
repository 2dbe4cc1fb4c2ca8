#include "core/systems/paddle/impact_section.h"

#include "core/base/translation.h"
#include "core/systems/paddle/setup.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::paddle {
namespace {

class ImpactSection final : public Section {
public:
    explicit ImpactSection(const Parameters& parameters) : parameters_(parameters), setup_(parameters) {}

    [[nodiscard]] Quantity horizontal() const override {
        return {"tilt", Core::phrase("Tilt at impact"), "rad"};
    }
    [[nodiscard]] Quantity vertical() const override {
        return {"rolling_spin", Core::phrase("Rolling spin"), "rad/s"};
    }

    [[nodiscard]] Box bounds() const override {
        // All that the body has when it lies flat, and what one blow of the paddle can add.
        const double speed =
            std::sqrt(std::max(speedSquaredAt(setup_.size * std::cos(setup_.halfAngle)), 0.0)) +
            2 * setup_.amplitude * setup_.omega;
        const double spin = std::max(speed / std::sqrt(setup_.gyration), 1 / setup_.timeScale);
        return {{-setup_.halfAngle, setup_.halfAngle}, {-spin, spin}};
    }

    /// The body is about to strike, with the scenario's x, vx and energy as seen from the paddle.
    [[nodiscard]] std::optional<Parameters> startAt(Point point) const override {
        const auto [tilt, rollingSpin] = point;
        const double height = setup_.size * std::cos(tilt);
        const double lever = setup_.size * std::sin(tilt);
        const double inertia = setup_.gyration + lever * lever;
        const double left = speedSquaredAt(height) - inertia * rollingSpin * rollingSpin;
        if (std::abs(tilt) > setup_.halfAngle || !(left > 0)) {
            return std::nullopt;
        }
        const double fall = std::sqrt(left * setup_.gyration / inertia);
        State start = setup_.start;
        start[Y] = height;
        start[Angle] = tilt - setup_.tilt(0);
        start[Vy] = setup_.paddleVelocity(0) - lever * rollingSpin - fall;
        start[Spin] = rollingSpin - fall * lever / setup_.gyration;
        return startingFrom(parameters_, start);
    }

    [[nodiscard]] bool crosses(const Event& event) const override {
        return static_cast<Kind>(event.kind) == Kind::Bounce;
    }

    [[nodiscard]] Point project(const Sample& sample) const override {
        // The angular momentum about the line of the impulse, over the moment of inertia about it.
        const double tilt = setup_.tilt(sample.state[Angle]);
        const double lever = setup_.size * std::sin(tilt);
        const double climb = sample.state[Vy] - setup_.paddleVelocity(sample.t);
        return {tilt,
                (setup_.gyration * sample.state[Spin] - lever * climb) / (setup_.gyration + lever * lever)};
    }

private:
    /// climb² + gyration·spin² with the scenario's energy, at a height over the paddle.
    [[nodiscard]] double speedSquaredAt(double height) const {
        const State& start = setup_.start;
        const auto potential = [&](double y) {
            return setup_.gravity * y + setup_.tetherPotential(std::hypot(start[X], y));
        };
        const double climb = start[Vy] - setup_.paddleVelocity(0);
        return climb * climb + setup_.gyration * start[Spin] * start[Spin] +
               2 * (potential(start[Y]) - potential(height));
    }

    Parameters parameters_;
    Setup setup_;
};

} // namespace

std::unique_ptr<Section> makeImpactSection(const Parameters& parameters) {
    return std::make_unique<ImpactSection>(parameters);
}

} // namespace bouncelab::paddle
